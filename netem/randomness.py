"""Named random streams."""

import hashlib
import random


def random_stream(seed: int, *names: str) -> random.Random:
    """A generator that depends only on the seed and the names, so a new stream disturbs no other."""
    label = "\0".join((str(seed), *names)).encode("utf-8", "surrogatepass")
    return random.Random(int.from_bytes(hashlib.blake2b(label, digest_size=8).digest(), "big"))
