"""How the local player gets about: walking and teleporting."""

from peers.game.basics.values import Quaternion, Vector3
from peers.game.netcode.prefab import Component
from peers.runtime.patching import patchable_as
from peers.runtime.scripts import Coroutine, Timer

TELEPORT_MOVE_SECONDS = 2.0
PORTAL_SECONDS = 8.0


class Walking(Component):
    """A part of `Player`."""

    teleporting = False
    _walk: Timer | None = None

    def in_bed(self) -> bool:
        return self.zdo.get_bool("inBed")

    def leave_bed(self) -> None:
        if self.in_bed():
            self.zdo.set_bool("inBed", False)

    def move(self, position: Vector3) -> None:
        """Put the local player somewhere, at once."""
        self.leave_bed()
        self.game.znet.set_reference_position(position.rounded())
        self.zdo.set_position(position)

    @property
    def walking(self) -> bool:
        return self._walk is not None

    def walk_to(self, target: Vector3, speed: float) -> None:
        """Go in a straight line. Nothing is in the way: there is no physics."""
        self.stop()
        start, began = self.position, self.game.time
        seconds = start.distance(target) / speed

        def step() -> None:
            part = (self.game.time - began) / seconds if seconds else 1.0
            if part >= 1:
                self.move(target)
                self.stop()
            else:
                x, y, z = start
                self.move(
                    Vector3(x + (target.x - x) * part, y + (target.y - y) * part, z + (target.z - z) * part)
                )

        interval = self.game.settings.position_interval
        self._walk = self.invoke_repeating(step, interval, interval)

    def stop(self) -> None:
        if self._walk:
            self._walk.cancel()
            self._walk = None
            self.game.machine.notify()

    @patchable_as("Player")
    def teleport_to(self, pos: Vector3, distant_teleport: bool) -> bool:
        """Another player's character is asked to, and the answer is then False."""
        if not self.nview.is_owner():
            self.nview.invoke_rpc("RPC_TeleportTo", pos, Quaternion(0, 0, 0, 1), distant_teleport)
            return False
        if self.teleporting:
            return False
        self.stop()
        self.teleporting = True
        self.start_coroutine(self._teleport(pos, distant_teleport))
        return True

    @patchable_as("Character")
    def rpc_teleport_to(self, sender: int, pos: Vector3, rot: Quaternion, distant_teleport: bool) -> None:
        if self.nview.is_owner():
            self.teleport_to(pos, distant_teleport)

    def _teleport(self, target: Vector3, through_portal: bool) -> Coroutine:
        yield TELEPORT_MOVE_SECONDS
        self.move(target)
        if through_portal:
            yield PORTAL_SECONDS - TELEPORT_MOVE_SECONDS
        yield lambda: self.game.znet_scene.is_area_ready(target)
        self.teleporting = False
        self.game.machine.notify()
