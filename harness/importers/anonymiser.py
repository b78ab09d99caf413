"""Replacing personal details, each always by the same invented one."""

import re
from collections.abc import Callable, Collection, Mapping

from harness.importers.vocabulary import words_of

_SECRET_KEY = re.compile(r"pass(?:w|code|phrase)|secret|token|webhook|api.?key", re.IGNORECASE)
_SECRET_WORDS = frozenset({"pass", "pwd", "pw", "pin", "code", "combination"})
_SMALLEST_SECRET = 100  # below this, a number is rather a count of attempts or a length
_SHAPES = {
    "url": r"[a-z]{2,10}://\S+",
    "email": r"(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}",
    "user": r"(?:(?<=Users[/\\])|(?<=Users\\\\)|(?<=home/))[^/\\:]+",
    "id": r"(?<!\d)\d{15,20}(?!\d)|\b[0-9A-F]{16}\b",
    "address": r"(?<![\d.])(?:\d{1,3}\.){3}\d{1,3}(?![\d.])|(?<![\w:])(?:[0-9a-f]{0,4}:){3,7}[0-9a-f]{1,4}\b",
}


def _is_secret(name: str) -> bool:
    return bool(_SECRET_KEY.search(name)) or not _SECRET_WORDS.isdisjoint(words_of(name)[-1:])


class Verbatim:
    """Keeps every detail."""

    def label(self, player: str) -> str:
        return "id-" + re.sub(r"\W+", "-", player.lower())[:60]

    def text(self, text: str) -> str:
        return text

    def setting(self, name: str, value: str, is_opaque: bool) -> str:
        return value

    def number(self, name: str, value: float) -> float:
        return value

    def setting_name(self, section: str, key: str) -> str:
        return f"{section}.{key}"


class Anonymiser(Verbatim):
    """Invented details follow the order of first use, so they say nothing about what they replace."""

    def __init__(
        self, identifiers: Mapping[str, str], public: Collection[str] = (), vocabulary: Collection[str] = ()
    ) -> None:
        """`identifiers` maps each detail seen to its sort. Words in `public` stay, whoever they also name.

        A config's section keeps only the words that are in `vocabulary`.
        """
        from faker import Faker

        self._faker = Faker("en_US")
        self._faker.seed_instance(0)
        self._real = {detail.lower(): sort for detail, sort in identifiers.items()}
        self._invented: dict[str, str] = {}
        self._vocabulary = set(vocabulary)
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

    def setting(self, name: str, value: str, is_opaque: bool) -> str:
        """A text that no model reads could hold anything, so all of it goes."""
        if value and (is_opaque or _is_secret(name)):
            return self._replace(f"text {value.encode(errors='replace').hex()}", "text")
        return self.text(value)

    def number(self, name: str, value: float) -> float:
        if abs(value) >= _SMALLEST_SECRET and _is_secret(name):
            return int(self._replace(f"{value:.0f}", "code"))
        return value

    def setting_name(self, section: str, key: str) -> str:
        """Some mods keep a section for each player, whose name need show nowhere else."""

        def hide(match: re.Match[str]) -> str:
            is_safe = self._vocabulary.issuperset(words_of(match[0])) or match[0] in self._invented.values()
            return match[0] if is_safe else self._replace(match[0].lower(), "section")

        return re.sub(r"[^\W_]+", hide, self.text(section)) + "." + self.text(key)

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
            "code": lambda: faker.numerify("%#####"),
            "section": lambda: faker.numerify("Section####"),
            "address": lambda: faker.numerify("2001:db8::####"),
            "url": lambda: f"https://example.invalid/{faker.word()}",
            "email": faker.safe_email,
            "text": lambda: "-".join(faker.words(2)),
        }
        return inventors.get(sort, faker.first_name)
