"""Replacing personal details, each always by the same invented one."""

import re
from collections.abc import Callable, Collection, Mapping

_SECRET_KEY = re.compile(r"passw|secret|token|webhook|api.?key|join.?code", re.IGNORECASE)
_SHAPES = {
    "url": r"[a-z]{2,10}://\S+",
    "email": r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}",
    "user": r"(?:(?<=Users[/\\])|(?<=Users\\\\)|(?<=home/))[^/\\:]+",
    "id": r"(?<!\d)\d{15,20}(?!\d)|\b[0-9A-F]{16}\b",
    "address": r"(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?![\d.])|(?<![\w:])(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4}\b",
}


class Verbatim:
    """Keeps every detail."""

    def label(self, player: str) -> str:
        return "id-" + re.sub(r"\W+", "-", player.lower())[:60]

    def text(self, text: str) -> str:
        return text

    def setting(self, key: str, value: str, is_opaque: bool) -> str:
        return value


class Anonymiser(Verbatim):
    """Invented details follow the order of first use, so they say nothing about what they replace."""

    def __init__(self, identifiers: Mapping[str, str], public: Collection[str] = ()) -> None:
        """`identifiers` maps each detail seen to its sort. Words in `public` stay, whoever they also name."""
        from faker import Faker

        self._faker = Faker("en_US")
        self._faker.seed_instance(0)
        self._real = {detail.lower(): sort for detail, sort in identifiers.items()}
        self._invented: dict[str, str] = {}
        self._public = {each.lower() for each in public}
        hidden = sorted(self._real.keys() - self._public, key=lambda each: (-len(each), each))
        known = "|".join(map(re.escape, hidden)) or "(?!)"
        shapes = "|".join(f"(?P<{sort}>{shape})" for sort, shape in _SHAPES.items())
        self._pattern = re.compile(rf"{shapes}|(?P<known>(?<![^\W_])(?:{known})(?![^\W_]))", re.IGNORECASE)

    def label(self, player: str) -> str:
        """A scenario's name for the player with this id or name."""
        return self._replace(f"label of {player}", "name").lower()

    def text(self, text: str) -> str:
        """`text` without the details seen in the logs, or anything shaped like an id or address."""
        return self._pattern.sub(self._replace_match, text)

    def setting(self, key: str, value: str, is_opaque: bool) -> str:
        """A text that no model reads could hold anything, so all of it goes."""
        if value and (is_opaque or _SECRET_KEY.search(key)):
            return self._replace(f"text {value.encode(errors='replace').hex()}", "text")
        return self.text(value)

    def _replace_match(self, match: re.Match[str]) -> str:
        if match[0].lower() in self._public:  # such as a version of four numbers
            return match[0]
        sort = self._real.get(match[0].lower(), "name") if match.lastgroup == "known" else match.lastgroup
        return self._replace(match[0].lower(), sort or "name")

    def _replace(self, detail: str, sort: str) -> str:
        if detail not in self._invented:
            taken = self._real.keys() | {each.lower() for each in self._invented.values()}
            invented = self._inventor(sort)()
            while invented.lower() in taken:
                invented = self._inventor(sort)() + self._faker.numerify("#" * (len(taken) > 300) * 4)
            self._invented[detail] = invented
        return self._invented[detail]

    def _inventor(self, sort: str) -> Callable[[], str]:
        faker = self._faker
        inventors: dict[str, Callable[[], str]] = {
            "id": lambda: faker.numerify("7656119000#######"),  # below the first real Steam id
            "code": lambda: faker.numerify("######"),
            "address": lambda: faker.numerify("2001:db8::####"),
            "url": lambda: f"https://example.invalid/{faker.word()}",
            "email": faker.safe_email,
            "text": lambda: "-".join(faker.words(2)),
        }
        return inventors.get(sort, faker.first_name)
