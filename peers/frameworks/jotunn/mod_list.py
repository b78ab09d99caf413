"""The list of mods that Jotunn exchanges, and the rules for comparing two of them."""

from enum import IntEnum
from typing import Literal, NamedTuple

from peers.frameworks.bepinex.mod import Mod
from peers.frameworks.bepinex.version import Version
from peers.game import Game, ZPackage

GUID = "com.jotunn.jotunn"


class CompatibilityLevel(IntEnum):
    NO_NEED_FOR_SYNC = 0
    ONLY_SYNC_WHEN_INSTALLED = 1
    EVERYONE_MUST_HAVE_MOD = 2
    CLIENT_MUST_HAVE_MOD = 3
    SERVER_MUST_HAVE_MOD = 4
    VERSION_CHECK_ONLY = 5
    NOT_ENFORCED = 6


class VersionStrictness(IntEnum):
    """How many of a version's numbers must be equal."""

    NONE = 0
    MAJOR = 1
    MINOR = 2
    PATCH = 3


class NetworkCompatibility(NamedTuple):
    """Assign one to a mod class's `network_compatibility`."""

    level: CompatibilityLevel = CompatibilityLevel.NOT_ENFORCED
    strictness: VersionStrictness = VersionStrictness.NONE


def dependents(game: Game) -> list[Mod]:
    """Jotunn and the loaded mods that depend on it, hard or soft, by GUID."""
    mods = [
        mod
        for mod in game.mods.values()
        if mod.guid == GUID or any(need.guid == GUID for need in mod.dependencies)
    ]
    return sorted(mods, key=lambda mod: mod.guid)


class Row(NamedTuple):
    guid: str
    name: str
    version: Version
    level: int
    strictness: int

    @property
    def needed_on_client(self) -> bool:
        return self.level in (
            CompatibilityLevel.EVERYONE_MUST_HAVE_MOD,
            CompatibilityLevel.CLIENT_MUST_HAVE_MOD,
        )

    @property
    def needed_on_server(self) -> bool:
        return self.level in (
            CompatibilityLevel.EVERYONE_MUST_HAVE_MOD,
            CompatibilityLevel.SERVER_MUST_HAVE_MOD,
        )


class ModList(NamedTuple):
    game_version: str
    network_version: int
    rows: list[Row]

    @classmethod
    def of(cls, game: Game) -> "ModList":
        rows = []
        for mod in dependents(game):
            level, strictness = getattr(mod, "network_compatibility", NetworkCompatibility())
            version = Version(*Version.parse(mod.version)[:3])
            rows.append(Row(mod.guid, mod.name, version, level, strictness))
        return cls(game.get_version_string(), game.profile.network_version, rows)

    def pack(self) -> ZPackage:
        package = ZPackage()
        package.write_string(self.game_version)
        package.write_uint(self.network_version)
        package.write_int(len(self.rows))
        for row in self.rows:
            package.write_string(row.guid)
            package.write_string(row.name)
            for number in (*row.version[:3], row.level, row.strictness):
                package.write_int(number)
        return package

    @classmethod
    def unpack(cls, package: ZPackage) -> "ModList":
        text, number = package.read_string, package.read_int
        game_version, network_version = text(), package.read_uint()
        rows = [
            Row(text(), text(), Version(number(), number(), number()), number(), number())
            for _ in range(number())
        ]
        return cls(game_version, network_version, rows)


class Problem(NamedTuple):
    """What the client would have to do about one mod, and the line that Jotunn logs for it."""

    remedy: Literal["install", "update", "downgrade", "remove"]
    mod: str
    line: str


def compare(server: ModList, client: ModList, by_name: bool) -> list[Problem]:
    servers, clients = (
        {row.name if by_name else row.guid: row for row in each.rows} for each in (server, client)
    )
    problems = [
        Problem("install", row.name, f"Missing mod on client: {row.name}")
        for key, row in servers.items()
        if row.needed_on_client and key not in clients
    ]
    problems += [
        Problem("remove", row.name, f"Client loaded additional mod: {row.name}")
        for key, row in clients.items()
        if row.needed_on_server and key not in servers
    ]
    for key, row in servers.items():
        theirs = clients.get(key, row).version
        if theirs[: row.strictness] != row.version[: row.strictness]:
            line = f"Mod version mismatch {row.name}: Server {row.version}, Client {theirs}"
            problems.append(Problem("update" if theirs < row.version else "downgrade", row.name, line))
    return problems
