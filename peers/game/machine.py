"""One computer: what outlasts the game's process."""

import random
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

from netem.kernel import Kernel
from netem.randomness import random_stream
from peers.game.basics.profiles import GameProfile
from peers.game.basics.values import ORIGIN
from peers.game.characters.profile import SavedCharacter
from peers.game.netcode.znet_clock import START_TIME
from peers.game.saves.disk import Disk
from peers.game.saves.save_format import SavedRecord
from peers.game.terrain.biomes import BiomeArea
from peers.runtime.frames import FrameLoop
from peers.runtime.settings import Settings
from peers.runtime.trace import Trace

if TYPE_CHECKING:
    from peers.game.game import Game

Role = Literal["client", "host", "dedicated"]
_FIRST_STEAM_ID = 76561197960265728


class Machine:
    def __init__(
        self,
        name: str,
        role: Role,
        profile: GameProfile,
        settings: Settings,
        kernel: Kernel,
        trace: Trace,
        seed: int,
        every_frame: bool,
    ) -> None:
        self.name = name
        self.role = role
        self.profile = profile
        self.settings = settings
        self.trace = trace
        self.every_frame = every_frame
        self.random = random_stream(seed, "machine", name)
        self.disk = Disk()
        self.placed: list[SavedRecord] = []
        """Objects that the test has added since the last save. They count as part of it."""
        self.start_time = START_TIME
        """The world time of a world that has never been saved."""
        self.game: Game | None = None
        self.crossplay = False
        self.biome_areas: list[BiomeArea] = []
        """The map of the world that it plays in. Where two overlap, the later one holds."""
        self.password = ""
        """The server's password, or the one that this player types."""
        self.pinned_position = ORIGIN
        """A dedicated server's reference position."""
        # Far below the range that Steam has issued to people.
        self.platform_id = str(_FIRST_STEAM_ID - self.random.randrange(1, 10**9))
        self.character = SavedCharacter(self.random.randrange(1, 2**30))
        self.listeners: list[Callable[[], object]] = []
        self.loop = FrameLoop(
            kernel, settings.fps, self.random.random(), settings.frame_order, self._on_error
        )
        self._seed = seed
        self._streams: dict[tuple[str, ...], random.Random] = {}
        self._actions: deque[Callable[[], object]] = deque()
        self._input = self.loop.tickers["input"]
        self._input.callback = self._run_actions
        self._sessions = random_stream(seed, "sessions", name)
        self.next_session_id = 0
        """Drawn ahead, so that an object can be given to a peer that has yet to join."""
        self.take_session_id()

    @property
    def ticket(self) -> bytes:
        """Stands in for the Steam ticket, which proves the platform id."""
        return self.platform_id.encode()

    def random_stream(self, *names: str) -> random.Random:
        """A stream that goes on across restarts."""
        if names not in self._streams:
            self._streams[names] = random_stream(self._seed, "machine", self.name, *names)
        return self._streams[names]

    def take_session_id(self) -> int:
        taken, sessions = self.next_session_id, self.trace.names.sessions
        while self.next_session_id == taken or self.next_session_id in sessions:
            self.next_session_id = self._sessions.randrange(1, 2**30)
        sessions[self.next_session_id] = self.name
        return taken

    def on_next_frame(self, action: Callable[[], object]) -> None:
        """Run `action` at the start of the next frame, as a player's input would."""
        self._actions.append(action)
        self._input.wake()

    def _run_actions(self, frame: int) -> None:
        for _ in range(len(self._actions)):
            self._actions.popleft()()

    def notify(self) -> None:
        """Tell whoever waits on this machine that its status, or its player's, has changed."""
        for listener in self.listeners.copy():
            listener()

    def _on_error(self, error: Exception) -> None:
        if self.game is None:
            raise error
        self.game.cause = 0
        self.game.report_error(error, "the frame")
