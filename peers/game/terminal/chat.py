"""Chat: a shout goes to every player, and speech goes through the speaker's character to those near."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from peers.game.basics.values import Quaternion, Vector3
from peers.game.basics.zpackage import ZPackage
from peers.game.netcode.prefab import Component
from peers.game.netcode.zrouted_rpc import EVERYBODY
from peers.game.terminal.commands import ConsoleCommand
from peers.game.terminal.windows import TalkerType, Terminal
from peers.runtime.patching import patchable
from peers.runtime.trace import Names

if TYPE_CHECKING:
    from peers.game.game import Game
    from peers.game.netcode.znet_view import ZNetView

_PLATFORM = "Steam_"


class ChatHeard(NamedTuple):
    """A `whisper`, `normal` speech, `shout` or `ping` reached this peer."""

    speaker: str
    manner: str
    text: str

    def describe(self, names: Names) -> str:
        return f"heard {self.speaker} ({self.manner}): {self.text}"


@dataclass
class UserInfo:
    """Who a chat message says that it is from. Nobody checks."""

    name: str = ""
    user_id: str = ""

    @classmethod
    def get_local_user(cls, game: "Game") -> "UserInfo":
        return cls(game.name, _PLATFORM + game.machine.platform_id)

    def serialize(self, package: ZPackage) -> None:
        package.write_string(self.name)
        package.write_string(self.user_id)

    @classmethod
    def deserialize(cls, package: ZPackage) -> "UserInfo":
        return cls(package.read_string(), package.read_string())


def _listeners(game: "Game") -> list[int]:
    """A message is sent once to each player with a character, and so never to a dedicated server."""
    own = game.znet.uid
    others = (each.character_id[0] for each in game.znet.get_player_list() if each.character_id)
    return [own, *(each for each in others if each != own)]


class Chat(Terminal):
    window = "chat"

    @patchable
    def awake(self) -> None:
        super().awake()
        register = self.game.routed_rpc.register
        register("ChatMessage", self.rpc_chat_message, Vector3, int, UserInfo, str)
        register("RPC_TeleportPlayer", self.rpc_teleport_player, Vector3, Quaternion, bool)

    @patchable
    def is_allowed_command(self, cmd: ConsoleCommand) -> bool:
        return not cmd.is_cheat and super().is_allowed_command(cmd)

    @patchable
    def input_text(self) -> None:
        """It does not call the console's, and it reports no unknown command."""
        if line := self.input:
            self.try_run_command(line[1:] if line.startswith("/") else f"say {line}", True)

    @patchable
    def send_text(self, type: int, text: str) -> None:
        game, player = self.game, self.game.player
        if player is None:
            return
        if type == TalkerType.SHOUT:
            user = UserInfo.get_local_user(game)
            for target in _listeners(game):
                game.routed_rpc.invoke_routed_rpc(
                    target, "ChatMessage", player.position, int(type), user, text
                )
        elif talker := player.nview.get_component(Talker):
            talker.say(type, text)

    @patchable
    def send_ping(self, position: Vector3) -> None:
        if player := self.game.player:
            point = Vector3(position.x, player.position.y, position.z)
            user = UserInfo.get_local_user(self.game)
            self.game.routed_rpc.invoke_routed_rpc(
                EVERYBODY, "ChatMessage", point, int(TalkerType.PING), user, ""
            )

    @patchable
    def rpc_chat_message(
        self, sender: int, position: Vector3, type: int, user_info: UserInfo, text: str
    ) -> None:
        self.on_new_chat_message(None, sender, position, type, user_info, text)

    @patchable
    def on_new_chat_message(
        self, go: "ZNetView | None", sender_id: int, pos: Vector3, type: int, sender: UserInfo, text: str
    ) -> None:
        text = text.replace("<", " ").replace(">", " ")
        manner = TalkerType(type) if 0 <= type < len(TalkerType) else TalkerType.NORMAL
        self.game.emit(ChatHeard(sender.name, manner.name.lower(), text))
        if manner != TalkerType.PING:
            self.add_speech(sender.name, text, manner)

    def teleport_player(self, target_peer_id: int, pos: Vector3, rot: Quaternion, distant: bool) -> None:
        self.game.routed_rpc.invoke_routed_rpc(target_peer_id, "RPC_TeleportPlayer", pos, rot, distant)

    @patchable
    def rpc_teleport_player(self, sender: int, pos: Vector3, rot: Quaternion, distant_teleport: bool) -> None:
        """Anyone may send it."""
        if self.game.player:
            self.game.player.teleport_to(pos, distant_teleport)


class Talker(Component):
    """A character's voice. The listener judges the distance."""

    visper_distance = 4.0
    normal_distance = 15.0
    shout_distance = 70.0

    @patchable
    def awake(self) -> None:
        self.nview.register("Say", self.rpc_say, int, UserInfo, str)

    @patchable
    def say(self, type: int, text: str) -> None:
        user = UserInfo.get_local_user(self.game)
        for target in _listeners(self.game):
            self.nview.invoke_rpc_on(target, "Say", int(type), user, text)

    @patchable
    def rpc_say(self, sender: int, ctype: int, user: UserInfo, text: str) -> None:
        reaches = dict(enumerate((self.visper_distance, self.normal_distance, self.shout_distance)))
        listener = self.game.player
        if listener and listener.position.distance(self.position) < reaches.get(ctype, 0.0):
            self.game.chat.on_new_chat_message(self.nview, sender, self.position, ctype, user, text)
