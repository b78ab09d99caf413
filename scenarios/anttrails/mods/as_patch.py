"""A release of AntTrails that never was."""

from zdolab.mods import AntTrails, Version


class AntTrailsAsPatch(AntTrails):
    """1.2.0, with its longer paint message, numbered as a patch of 1.1."""

    variant = "as-patch"
    version = "1.1.1"

    def since(self, release: str) -> bool:
        return Version.parse(release) <= Version.parse("1.2.0")
