"""A rough idea of what each player and container holds as a plan is drawn, so that its moves are possible."""

from collections import Counter

from harness.fuzz.plans import Move, Plan, machines

_FROM_THE_OBJECT = ("take",)
_INTO_THE_OBJECT = ("put",)


class Holdings:
    def __init__(self, cast: Plan) -> None:
        holders = machines(cast) | (cast.get("objects") or {})
        self._held: dict[str | None, Counter[str]] = {
            name: Counter(fields.get("inventory") or fields.get("items") or {})
            for name, fields in holders.items()
        }

    def _of(self, name: str | None) -> Counter[str]:
        return self._held.setdefault(name, Counter())

    def source(self, step: Move) -> Counter[str]:
        """What the step's items would come out of."""
        return +self._of(step.get("object" if step["do"] in _FROM_THE_OBJECT else "peer"))

    def follow(self, step: Move) -> None:
        """As if the step went well. What a mod or a station does with items is unknown."""
        verb, peer, place = step["do"], self._of(step.get("peer")), self._of(step.get("object"))
        if verb == "take_all":
            peer.update(place)
            place.clear()
        elif verb == "craft":
            peer.subtract(step["uses"])
            peer.update(step["makes"])
        elif isinstance(item := step.get("item"), str):
            giver, taker = (place, peer) if verb in _FROM_THE_OBJECT else (peer, place)
            is_move = verb in (*_FROM_THE_OBJECT, *_INTO_THE_OBJECT)
            count = min(giver[item], step.get("count", giver[item] if is_move else 1))
            giver[item] -= count
            taker[item] += count * is_move
