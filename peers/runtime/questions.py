"""What a mod only asks of the game. Detectors hear these as they hear events, but the trace keeps none."""

from typing import NamedTuple

from peers.runtime.trace import Names


class OwnRightsAsked(NamedTuple):
    """Whether the player at this machine is an admin. A server always says yes."""

    def describe(self, names: Names) -> str:
        return "asked whether it is an admin"


class AdminListRead(NamedTuple):
    def describe(self, names: Names) -> str:
        return "read the admin list"


class LookupMissed(NamedTuple):
    uid: tuple[int, int]

    def describe(self, names: Names) -> str:
        return f"looked for {names.object(self.uid)}, and found nothing"
