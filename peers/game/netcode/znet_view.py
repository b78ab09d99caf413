"""ZNetView: an instance, which ties a record to its components and its RPC handlers."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from peers.game.basics.hashing import HASHES
from peers.game.basics.origin import is_the_games
from peers.game.events import RpcDropped
from peers.game.netcode.custom_fields import HAS_FIELDS, load_fields
from peers.game.netcode.prefab import Component, Part, Prefab
from peers.game.netcode.rpc_arguments import Handler
from peers.game.netcode.zdo import ZDO
from peers.game.netcode.zrouted_rpc import RoutedRPCData, add_handler, run_handler
from peers.runtime.patching import PatchPoint, patchable

if TYPE_CHECKING:
    from peers.game.game import Game

C = TypeVar("C", bound=Component)


class ZNetView:
    __slots__ = ("_dormant", "_handlers", "components", "game", "prefab", "zdo")

    def __init__(self, game: "Game", zdo: ZDO, prefab: Prefab) -> None:
        self.game = game
        self.zdo = zdo
        self.prefab = prefab
        self.components: tuple[Component, ...] = ()
        self._handlers: dict[int, Handler] | None = None
        self._dormant = False

    def __repr__(self) -> str:
        return f"<{self.game.name}'s instance of {self.game.trace.names.object(self.zdo.uid)}>"

    @patchable
    def awake(self) -> None:
        """Build the prefab's components. All exist before the first one wakes."""
        hooks, patches = self.prefab.dormant_unless_patched, self.game.patches
        if hooks and self.zdo.get_bool(HAS_FIELDS):  # they are read once, as the instance is built
            self._build_all()
        elif hooks is not None and (not patches or patches.keys().isdisjoint(hooks)):
            self._dormant = bool(hooks)  # plain pieces come by the hundred thousand, and few are ever touched
        else:
            self._build_all()

    def _build_all(self) -> None:
        self._dormant = False
        mod_id = self.game.znet_scene.prefab_mods.get(self.prefab.hash, "")
        built = [self._build(part, mod_id) for part in self.prefab.parts]
        if self.zdo.get_bool(HAS_FIELDS):
            load_fields(self.zdo, built)
        for component in built:
            self._wake(component)
            component.destroyed = self.zdo.instance is not self

    def get_components(self) -> tuple[Component, ...]:
        """All of them. `components` lacks a plain piece's until something needs one."""
        if self._dormant:
            self._build_all()
        return self.components

    def add_component(self, component: type[C], **fields: Any) -> C:
        """Add a component to this instance alone, and wake it."""
        self.get_components()
        built = self._build(Part(component, fields), self.game.acting)
        self._wake(built)
        assert isinstance(built, component)
        return built

    def remove_component(self, component: Component) -> None:
        self.components = tuple(each for each in self.components if each is not component)
        if not component.destroyed:
            component.destroyed = True
            self.game.guarded(component.mod_id, "on_destroy", component.on_destroy)

    def strip(self) -> None:
        """Forget every component and handler."""
        self.components, self._handlers, self._dormant = (), None, False

    def _build(self, part: Part, mod_id: str) -> Component:
        component = part.component(self)
        component.__dict__.update(part.fields)
        if mod_id and not is_the_games(part.component):
            component.mod_id = mod_id
        self.components += (component,)
        return component

    def _wake(self, component: Component) -> None:
        game, kind = self.game, type(component)
        if component.destroyed:
            return
        # The game's timers stay the game's, even on an object that a mod made.
        outer, game.acting = game.acting, component.mod_id
        if _runs(game, kind.start, Component.start):
            component.invoke(component.start)
        game.guarded("", f"{kind.__name__}.awake", component.awake)
        if _runs(game, kind.update, Component.update):
            component.invoke_repeating(component.update, 0, 0)
        game.acting = outer

    def start_updates(self, point: PatchPoint) -> None:
        """An empty `update` of the game's has just got its first patch, and so needs calling after all."""
        for component in self.components:
            if getattr(type(component).update, "patch_point", None) is point:
                component.invoke_repeating(component.update, 0, 0)

    def get_component(self, component: type[C]) -> C | None:
        for each in (
            self.get_components() if self._dormant and self.prefab.has(component) else self.components
        ):
            if isinstance(each, component):
                return each
        return None

    def is_valid(self) -> bool:
        return self.zdo.instance is self

    def is_owner(self) -> bool:
        zdo = self.zdo
        return zdo.instance is self and zdo.owner == zdo.manager.session_id

    def has_owner(self) -> bool:
        return self.is_valid() and self.zdo.has_owner()

    @patchable
    def claim_ownership(self) -> None:
        """Become the owner in this peer's own eyes, at once. Nobody is asked."""
        self.zdo.set_owner(self.zdo.manager.session_id)

    def destroy(self) -> None:
        self.game.znet_scene.destroy(self)

    def register(self, name: str, handler: Callable[..., object], *types: Any) -> None:
        """Call `handler(sender, *arguments)` for `name` on this instance. Registering twice raises."""
        self.get_components()
        if self._handlers is None:
            self._handlers = {}
        add_handler(self.game, self._handlers, name, handler, types)

    def unregister(self, name: str) -> None:
        self.get_components()
        if self._handlers:
            self._handlers.pop(HASHES[name], None)

    def invoke_rpc(self, method: str, *parameters: Any) -> None:
        """Call the owner as this peer sees it; with no owner, everybody."""
        self.invoke_rpc_on(self.zdo.owner, method, *parameters)

    @patchable
    def invoke_rpc_on(self, target_id: int, method: str, *parameters: Any) -> None:
        self.game.routed_rpc.invoke_on(target_id, self.zdo.uid, method, *parameters)

    @patchable
    def handle_routed_rpc(self, rpc_data: RoutedRPCData) -> None:
        self.get_components()
        if self._handlers and (handler := self._handlers.get(rpc_data.method_hash)):
            run_handler(self.game, handler, rpc_data, self.is_owner())
        else:
            self.game.emit(RpcDropped(*rpc_data.identity(), "no handler"))
            self.game.log.warning(f"Failed to find rpc method {rpc_data.method_hash}")


def _runs(game: "Game", method: Callable[..., Any], inherited: Callable[..., Any]) -> bool:
    """Whether a hook needs calling. The game's own empty hooks, marked `idle`, matter only when patched."""
    return method is not inherited and (not hasattr(method, "idle") or game.is_patched(method))
