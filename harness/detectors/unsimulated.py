"""An object near a player has no owner that is running it."""

from functools import partial

from harness.detectors.handoff import HandoffDetector
from harness.detectors.looking import GRACE_SECONDS, SERVER, copy_on, covers, in_touch, runs, with_session
from harness.detectors.neglect import Neglect, describe_owner, neglect_of
from peers.game import ZDO, ZDOID, Game, ZNetView

_LOOK_EVENTS, _SAVED_EVENTS = 20, 5000
_SUSPECTS_PER_LOOK = 200


class Unsimulated(HandoffDetector):
    """Looks around one player after another, at a pace of about one instance for each event of the run."""

    kind = "unsimulated"
    poll_seconds = 2.0

    def start(self) -> None:
        self._turns: list[str] = []
        self._polled_at = self._paid_until = 0
        """The trace's length at which the last look has been paid for."""
        self._watching: set[str] = set()

    def poll(self) -> None:
        # Credit may be saved up from the last poll, or for a few thousand events.
        self._paid_until = max(self._paid_until, min(self._polled_at, self.trace.count - _SAVED_EVENTS))
        self._polled_at = self.trace.count
        self._turns = self._turns or list(self.games)
        while self._turns and self._paid_until <= self.trace.count:
            game = self.game_of(name := self._turns.pop())
            if game and game.player and name not in self._watching:
                self._look_around(game)

    def _look_around(self, game: Game) -> None:
        session, labels, sectors = game.zdo_man.session_id, self.names.labels, game.zdo_man.sectors
        x, z = game.znet.area.centre
        around = [sectors.get((x + dx, z + dz), {}) for dx in (-1, 0, 1) for dz in (-1, 0, 1)]
        others = [
            zdo
            for sector in around
            for zdo in sector.values()
            if zdo.owner != session and zdo.instance and (zdo.instance.components or zdo.uid in labels)
        ]
        self._paid_until += _LOOK_EVENTS + sum(map(len, around)) + 4 * len(others)
        running = {owner: with_session(self.run, owner) for owner in {zdo.owner for zdo in others}}
        idle = [zdo for zdo in others if not runs(running[zdo.owner], zdo.uid) and self._is_idle(game, zdo)]
        idle.sort(key=lambda zdo: zdo.uid not in labels)
        if suspects := {zdo.uid: neglect_of(self.run, zdo.uid, game) for zdo in idle[:_SUSPECTS_PER_LOOK]}:
            self._watching.add(game.name)
            self.after(GRACE_SECONDS, partial(self._look_again, game.name, suspects, self.now))

    def _is_idle(self, player: Game, zdo: ZDO) -> bool:
        if (
            not zdo.persistent
            or not zdo.instance
            or not covers(player, player.znet.area.centre, zdo.position)
        ):
            return False
        stored = copy_on(self.game_of(SERVER), zdo.uid)
        owners = {zdo.owner, stored.owner} if stored else set()
        return bool(owners) and not any(runs(with_session(self.run, owner), zdo.uid) for owner in owners)

    def _look_again(self, name: str, suspects: dict[ZDOID, Neglect | None], since: float) -> None:
        self._watching.discard(name)
        player = self.game_of(name)
        for uid, earlier in suspects.items():
            zdo = copy_on(player, uid)
            if player and zdo and self._is_idle(player, zdo):
                self._report(player, zdo, earlier, since)

    def _report(self, player: Game, zdo: ZDO, earlier: Neglect | None, since: float) -> None:
        subject, stored = self.subject(zdo.uid), copy_on(self.game_of(SERVER), zdo.uid)
        assert stored and zdo.instance
        owner = with_session(self.run, stored.owner)
        what = f"{self.names.object(zdo.uid)} has stood still beside {player.name} since {since:.1f} s"
        state = f"{what}: {describe_owner(self.run, stored.owner)}."
        neglect = neglect_of(self.run, zdo.uid, player)
        mod = player.znet_scene.prefab_mods.get(zdo.prefab)
        if neglect and neglect.continues(earlier):
            text = f"{state} {neglect.mod} keeps the ownership pass from giving it to {player.name}."
            if owner is None or owner.role != "dedicated":
                self.fault(subject, f"{text} Give it to a nearby player at once.", [neglect.cause])
            elif timer := _timer_of(zdo.instance):
                fix = "Let a nearby player own it, or have the server do that work on the ZDO."
                self.fault(subject, f"{text} So {timer} runs on no owner. {fix}", [neglect.cause])
            else:
                self.note(subject, f"{text} Calls to its owner are lost.", [neglect.cause])
        elif mod and owner and zdo.prefab not in owner.znet_scene.prefabs and in_touch(self.run, owner):
            self.fault(
                subject,
                f"{what}: its owner, {owner.name}, lacks {mod}'s prefab {zdo.prefab_name}, and the ownership "
                f"pass does not care. Require {mod} on every player.",
            )
        elif neglect:
            return  # too early to tell: the next look around finds it again
        elif stored.owner and owner is None:
            self.lost_to_handoff(
                zdo.uid, subject, f"{state} A player who crashes keeps its objects until the timeout.", []
            )
        else:
            self.lost_to_handoff(
                zdo.uid, subject, f"{state} A handoff that is late or crosses a write does this.", []
            )


def _timer_of(view: ZNetView) -> str:
    """The game's clock on an instance, or a mod's timer or coroutine, in words. Empty if it has none."""
    if any(component.clock_key for component in view.components):
        return "its clock"
    for timer in view.game.scripts.pending():
        # A C# script reaches its instance through its game object.
        owner = getattr(timer.owner, "game_object", timer.owner)
        is_its = view is (getattr(owner, "nview", None) or getattr(owner, "view", None))
        # What runs on every frame is as likely to be display as logic.
        if is_its and timer.owner.mod_id and (timer.interval_us != 0 or timer.yields_null):
            return f"{timer.owner.mod_id}'s timer on it"
    return ""
