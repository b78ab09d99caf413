"""Running one story in several arrangements, since what a player's action does should not depend on them."""

from harness.judging.findings import COMPARISON_KINDS

KINDS = COMPARISON_KINDS
OWNER, SERVER_KIND, BYSTANDER, INTERRUPTION = KINDS
EVERYONE_NEEDS_IT = "everyone needs this mod"
SHARES = ((OWNER, BYSTANDER, EVERYONE_NEEDS_IT), (INTERRUPTION,), (SERVER_KIND,))
"""A whole comparison in parts that workers take one at a time, the most fruitful first."""
