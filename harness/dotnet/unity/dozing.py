"""Skips the frames in which a process's C# scripts would do nothing that the game can see.

C# tries the coming frames out with the game's present answers, and takes them back: see `Ahead.cs`. Those
that only ask and count are *quiet*, and their timers are paused. Whenever anything happens on the machine,
the questions are asked again. The scripts wake if an answer has changed, if other C# may have given them
work, or when the quiet frames are over, and first catch up on those that they skipped. So all is as if each
had run.
"""

import itertools
from typing import TYPE_CHECKING

from harness.dotnet.questions import Asker, Question, clock_numbers, question_behind
from harness.dotnet.unity.script import Script
from harness.dotnet.unity.turns import Turn, turns_of_patches
from peers.runtime.patching import point_of
from peers.runtime.scripts import Behaviour, Timer

if TYPE_CHECKING:
    from harness.dotnet.runtime import Runtime

_QUESTIONS_MAX = 128
_FRAMES_MIN, _FRAMES_MAX = 32, 1024
"""Of one trial."""
_WORTHWHILE_FRAMES = 3
_WAIT_FRAMES_MAX = 128


class Dozing:
    def __init__(self, runtime: "Runtime") -> None:
        self._runtime, self._game = runtime, runtime.game
        self.is_listening = False
        """Whether the questions of this frame are being noted."""
        self.turns: list[Turn] = []
        """Those that are being skipped, in the order in which they run."""
        self._questions: dict[int, Question] = {}
        self._watched: list[Question] = []
        self._owners: list[Behaviour] = []
        self._asker = Asker(runtime)
        self._numbers = itertools.count()
        self._alarm: Timer | None = None
        self._first = self._presses = self._patch_count = 0
        self._counted: list[int] = []
        """For each turn, the first frame that its part does not yet count."""
        self._needs_catching_up = self._must_listen = self._is_disturbed = False
        self._is_idle = False
        """Whether the skipped turns change nothing at all, so that there is no end to them."""
        self._frames = _FRAMES_MIN
        self._misses = 0

    def begin(self) -> None:
        """Something of the mod's is to run on every frame."""
        self.wake()
        if not self._alarm and self._runtime.is_shared and not self._game.machine.every_frame:
            self._plan(0, listen_first=True)

    def note(self, member: int, arguments: list[object], answer: object) -> int | None:
        """The number under which this answer is watched, if it can be."""
        question = question_behind(member, arguments, answer)
        if question is None or len(self._questions) >= _QUESTIONS_MAX:
            return None
        self._questions[number := next(self._numbers)] = question
        return number

    def _plan(self, wait: int, listen_first: bool) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._must_listen = listen_first
        self._alarm = self._game.scripts.before_all(self._runtime, self._begin_frame, wait)

    def _begin_frame(self) -> None:
        if self.turns:
            must_listen = self._must_listen
            self._end()
            self._must_listen = must_listen
        self.is_listening = False
        if not self._must_listen:
            if self._doze():
                return
            self._misses += 1
        if self._must_listen or self._misses == 1:
            self.is_listening = True
            self._plan(0, listen_first=False)
        else:
            self._back_off()

    def _back_off(self) -> None:
        self._questions.clear()
        self._plan(min(2 ** min(self._misses, 16), _WAIT_FRAMES_MAX), listen_first=True)

    def _doze(self) -> bool:
        game, turns = self._game, self._find_turns()
        alike = game.input.frames_alike()
        begins_later = any(each.timer.due_us > game.loop.frame * game.loop.frame_us for each in turns)
        if not turns or alike == 1 or begins_later:
            return False
        self._questions = {number: each for number, each in self._questions.items() if self._is_true(each)}
        frames_max = min(self._frames, alike or self._frames)
        self._first, calls = game.loop.frame, [[each.call, each.steps(), each.slots] for each in turns]
        frames, self._needs_catching_up, used = self._runtime.try_ahead(
            self._first, game.loop.frame_us, frames_max, calls, [*self._questions], clock_numbers()
        )
        if frames == 0:
            return False
        self._questions = {number: self._questions[number] for number in used}
        self._watched = [each for each in self._questions.values() if not each.is_of_keys]
        self._presses = game.input.presses
        self._patch_count, self._is_idle, self._is_disturbed = game.patch_count, frames < 0, False
        owners = dict.fromkeys(each.timer.owner for each in turns)
        self._owners = [each for each in owners if not isinstance(each, Script)]  # a script says when it ends
        self.turns, self._counted = turns, [self._first] * len(turns)
        for each in turns:
            each.timer.paused = True
        game.loop.watcher = self._check
        game.loop.kernel.on_resume.append(self._check)
        game.loop.kernel.on_pause.append(self._count)
        if end := frames if frames > 0 else alike:
            self._plan(end - 1, listen_first=end < frames_max or end == alike)
        return True

    def _find_turns(self) -> list[Turn]:
        turns: list[Turn] = []
        for timer in self._game.scripts.every_frame:
            owner, function = timer.owner, timer.function
            if not timer.active or owner.destroyed:
                continue
            if hasattr(function, "turn"):
                turns.append(function.turn(timer))
            elif isinstance(owner, Script):
                turns += owner.turns_of(timer)
            elif hasattr(function, "idle") and (chain := self._game.patches.get(point_of(function))):
                turns += turns_of_patches(timer, chain, self._runtime.has_shown(owner))
        return sorted(turns, key=lambda turn: (turn.is_late, turn.timer.serial))

    def _is_true(self, question: Question) -> bool:
        if question.is_of_keys:
            return bool(question.function(*question.arguments) == question.answer)
        return self._asker.still_hold([question])

    def _check(self) -> None:
        game = self._game
        for owner in self._owners:
            if owner.destroyed:
                self.wake()
                return
        if game.patch_count != self._patch_count:
            self.wake()
        elif (
            game.machine.game is not game
            or game.input.presses != self._presses
            or not self._asker.still_hold(self._watched)
        ):
            self.wake(listen_first=True)
        elif self._is_disturbed:
            if not (all(each.timer.active for each in self.turns) and self._runtime.is_still_idle()):
                self.wake()
            self._is_disturbed = False

    def disturb(self) -> None:
        """C# is about to be called. Idle scripts need no catching up, and are only tried again afterwards."""
        caller = self._game.scripts.running
        is_new_turn = caller and caller.interval_us == 0
        if self._is_idle and self._game.loop.is_in_phase and not is_new_turn:
            self._is_disturbed = True
        else:
            self.wake()

    def _count(self) -> None:
        scripts, late = self._game.scripts, self._game.loop.tickers["late"]
        for index, turn in enumerate(self.turns):
            end = late.soonest() if turn.is_late else scripts.next_turn(turn.timer)
            turn.skip(self._counted[index], end)
            self._counted[index] = end

    def wake(self, listen_first: bool = False) -> None:
        """Bring the scripts up to this moment, if they are dozing."""
        if not self.turns:
            return
        self._end()
        if self._misses > 1:
            self._back_off()
        else:
            self._plan(0, listen_first)

    def _end(self) -> None:
        self._count()
        game, turns, self.turns = self._game, self.turns, []
        game.loop.watcher = None
        game.loop.kernel.on_resume.remove(self._check)
        game.loop.kernel.on_pause.remove(self._count)
        if self._needs_catching_up:
            self._runtime.catch_up(sum(self._counted) - self._first * len(turns))
        for turn, end in zip(turns, self._counted, strict=True):
            if turn.is_late and end < game.scripts.next_turn(turn.timer):
                turn.schedule_late()
            game.scripts.resume(turn.timer)
        slept = self._counted[0] - self._first
        self._misses = 0 if slept >= _WORTHWHILE_FRAMES else self._misses + 1
        self._frames = max(_FRAMES_MIN, min(4 * slept, _FRAMES_MAX))
