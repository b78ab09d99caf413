"""Verbs that press a mod's buttons: commands, chat, keys, the use key, and its own methods."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Annotated, Any

import trio

from harness.arguments import kinds
from harness.arguments.kinds import Flag, Name, ObjectRef, Text, number
from harness.errors import BadInput, StepFailed, unknown_name
from harness.judging.expectations import COMPARED, Fields, Reading, always, aspect
from harness.loading.catalogue import ModRef
from harness.verbs.config import ConfigVerbs
from harness.verbs.registry import peer_verb
from peers.game import Game, Player, ZNetView
from peers.game.terminal.keyboard import KEYS

if TYPE_CHECKING:
    from harness.run.stage import Stage

Arguments = Annotated[Sequence[Any], kinds.list_of(kinds.ANYTHING, "a list of arguments")]
_MEMBER = "`Type.Member` of a C# mod, or an attribute of a Python one"


class ButtonVerbs(ConfigVerbs):
    @peer_verb
    async def console(self, line: Text) -> list[str]:
        """Type a line into the console, under the game's rules for cheats. Gives what it printed at once."""
        return await self.act(lambda game: self._type(game.console, line)[1:])

    @peer_verb
    async def chat(self, text: Text) -> list[str]:
        """Type a line into chat: speech, or a command such as `/s hello`. Gives what it printed at once."""
        return await self.act_as_player(lambda player: self._type(player.game.chat, text))

    def _type(self, window: Any, line: str) -> list[str]:
        start = self.stage.trace.count
        window.send_input(line)
        return [each.event.text for each in self.stage.trace.since(start) if each.kind == "Printed"]

    @peer_verb
    async def press(self, key: Name, seconds: Annotated[float, number(0, 600, name="seconds")] = 0) -> None:
        """Press keys together, such as `LeftAlt+P`, for one frame or `seconds`. Only mods see them."""

        def put_down(game: Game) -> bool:
            if game.role == "dedicated":
                raise StepFailed(f"{self.name} is a dedicated server, which has no keyboard")
            keys = _keys(game, key)
            if game.input.busy:
                return False
            game.input.hold(keys, max(game.loop.frames_for(seconds), 1))
            return True

        while not await self.act(put_down):
            pass
        await trio.sleep(seconds)
        while await self.act(lambda game: game.input.busy):
            pass

    @peer_verb
    async def answer(self, accept: Flag = True) -> None:
        """Press Yes, or with `accept: false` No, in the topmost popup that a mod has opened."""

        def click(game: Game) -> None:
            if not game.popups.open:
                raise StepFailed(f"{self.name} has no popup open")
            game.popups.open[-1](accept)

        await self.act(click)

    @peer_verb
    async def call(self, mod: ModRef, member: Text, args: Arguments = ()) -> Any:
        """Call a method of a mod's, as its own window or button would. Gives the result."""
        return await self.act(lambda game: self.reach(mod, member, args))

    def reach(self, mod: Any, member: str, args: Sequence[Any]) -> Any:
        """Call a mod's method, or read its field, now."""
        loaded = self.mod(mod)
        arguments = [self._argument(each) for each in args]
        if hasattr(loaded, "coverage"):
            try:
                return loaded.call(member, *arguments)
            except Exception as error:
                if str(getattr(error, "type_name", "")).startswith("Missing") and not hasattr(error, "place"):
                    raise BadInput(f"{loaded.id}: {error}; name {_MEMBER}") from None
                raise
        if not hasattr(loaded, member):
            raise unknown_name(
                f"member of {loaded.id}", member, [each for each in dir(loaded) if each[0] != "_"]
            )
        found = getattr(loaded, member)
        return self.game.call_as(loaded.id, found, *arguments) if callable(found) else found

    def _argument(self, value: Any) -> Any:
        """`{object: chest}`, `{session: bjorn}` and `{point: [x, z]}` stand for what the peer has in hand."""
        if isinstance(value, list | tuple):
            return [self._argument(each) for each in value]
        if not hasattr(value, "items"):
            return next((kind(value) for kind in (bool, int, float, str) if isinstance(value, kind)), value)
        match dict(value):
            case {"object": label}:
                return self.instance_of(self.stage.object(label))
            case {"session": name} if self.stage.peer(name).in_world:
                return self.stage.peer(name).game.znet.uid
            case {"session": name}:
                raise StepFailed(f"{name} is not in the world")
            case {"point": place}:
                return kinds.position_of(kinds.PLACE.convert(place, self.stage))
        raise BadInput("an argument is a value, a list, or a mapping with `object`, `session` or `point`")

    @peer_verb
    async def interact(
        self,
        object: ObjectRef,
        hold: Flag = False,
        alt: Flag = False,
        script: Name | None = None,
        holding: Name | None = None,
    ) -> bool:
        """Press the use key on an object, of your own prefab too. Gives whether it took the press.

        `script` names the class or the GameObject of the component that takes it, as aiming at it would.
        `holding` names keys that are down meanwhile, such as `LeftShift`.
        """

        def press(player: Player) -> bool:
            def on(view: ZNetView) -> bool | None:
                player.press_taken = False  # as it stays if a patch skips the call
                player.interact_with(view, hold, alt)
                return player.press_taken

            if holding:
                player.game.input.hold(_keys(player.game, holding), 1)
            return self._use(player, object, script, "interact with", on)

        return await self.act_as_player(press)

    @peer_verb
    async def use_item(self, object: ObjectRef, item: Name, script: Name | None = None) -> bool:
        """Use an item from the inventory on an object, as its hotbar key does. Gives whether it was taken."""

        def offer(player: Player) -> bool:
            held = next((each for each in player.inventory.get_all_items() if each.name == item), None)
            if held is None:
                raise StepFailed(f"{self.name} has no {item}")
            return self._use(
                player, object, script, "use an item on", lambda view: player.use(view, "use_item", held)
            )

        return await self.act_as_player(offer)

    def _use(
        self,
        player: Player,
        subject: Any,
        script: str | None,
        what: str,
        press: Callable[[ZNetView], bool | None],
    ) -> bool:
        view, player.aimed_at = self.instance_of(subject), script
        try:
            taken = press(view)
        finally:
            player.aimed_at = None
        if taken is None:
            lacks = f"no {script}" if script else "nothing"
            raise StepFailed(f"{subject} is a {view.prefab.name}, which has {lacks} to {what}")
        return taken


def _keys(game: Game, chord: str) -> list[str]:
    return [_key_name(game, each.strip()) for each in chord.split("+")]


def _key_name(game: Game, typed: str) -> str:
    known = [*KEYS, *game.input.buttons, *(each for each in game.input.polled if "+" not in each)]
    found = next((each for each in known if each.lower() in (typed.lower(), f"alpha{typed}")), None)
    if found is None:
        raise unknown_name("key or button", typed, known)
    return found


@aspect("peer", "member", kinds.TEXT, always)
def _member(stage: "Stage", fields: Fields) -> Iterator[Reading]:
    peer, member = fields["peer"], fields["member"]
    if "mod" not in fields and len(peer.game.mods) != 1:
        raise BadInput(f"{peer} has {len(peer.game.mods)} mods; name the one that has {member} with `mod`")
    try:
        value = peer.reach(fields.get("mod") or next(iter(peer.game.mods)), member, fields.get("args", ()))
    except (BadInput, StepFailed):
        raise
    except Exception as error:
        raise StepFailed(f"{member} on {peer} raised {error!r}") from None
    yield f"{member} on {peer}", value, COMPARED
