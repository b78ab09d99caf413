"""What an exception's message and stack say of its cause, and of whose code it is."""

import re
from collections.abc import Iterator, Sequence

from harness.readers.logs.lines import Line
from harness.readers.logs.model import Run
from harness.readers.logs.problems import Cause

_MESSAGE_MAX = 300
_EXCEPTION = re.compile(r"(?<![\w.])(?:\w+\.){0,8}(\w*Exception)(?:: *|$)", re.IGNORECASE)
# Mono writes `at Space.Class.Method (args)`, and Unity the same without `at`, or `Space.Class:Method(args)`.
_FRAME = re.compile(r"(?:at +)?(?:\(wrapper [\w-]+\) +)?([\w<][^\s(.:]*[.:][^\s(]+) ?\(", re.IGNORECASE)
_REPLACED = re.compile(r"DMD<([\w.+/`]+)::(\.?\w+)", re.IGNORECASE)
_DECORATION = re.compile(r"`\d+|\[[^\]]*\]")
_METHOD = r"([\w.+/`]+)::(\.?\w+)"
_FAILED_PATCH = re.compile(rf"Failed to patch (?:[^\s(]+ ){{0,4}}?{_METHOD}", re.IGNORECASE)
_PATCH_METHOD = re.compile(rf"static \S+ {_METHOD}", re.IGNORECASE)
_PATCHING = re.compile(r"Harmony\w*Exception|Undefined target method|Failed to patch", re.IGNORECASE)
_MISSING = re.compile(r"Missing(?:Method|Field|Member)Exception|TypeLoadException", re.IGNORECASE)
_MISSING_MEMBER = (
    re.compile(r"expected (?:class )?'([\w.+/`]+)'", re.IGNORECASE),
    re.compile(r"(?<![\w.+/`])\.?([\w+/`]+\.[\w.+/`]+)(?:<[^(]*>)?(?:\(|'| Due to|$)", re.IGNORECASE),
)
_NOT_MODS = re.compile(
    r"system|mono|monomod|microsoft|unity|unityengine|unitylog|tmpro|harmonyx|harmonylib|bepinex|preloader"
    r"|console|steamworks|playfab|partycsharpsdk|splatform|softreferenceableassets"
)
_FRAMEWORK = "jotunn"  # it calls mods' handlers and logs what they throw
_SHORTEST_PARTIAL_NAME = 6


def thrown_in(line: Line) -> re.Match[str] | None:
    """The innermost exception that a line reports, rather than only mentions."""
    for match in _EXCEPTION.finditer(line.text.rpartition("---> ")[2]):
        is_typed = match[1].lower() != "exception" or "." in match[0]
        if (is_typed and ":" in match[0]) or (match.start() == 0 and (is_typed or ":" in match[0])):
            return match
    return None


def is_frame(text: str) -> bool:
    return bool(_FRAME.match(text))


def find_cause(line: Line, stack: Sequence[str], run: Run, loading: str | None, sought: str | None) -> Cause:
    """`loading` is the plugin that BepInEx is starting, and `sought` what Harmony has just failed to find."""
    thrown = thrown_in(line)
    exception, message = (thrown[1], thrown.string[thrown.end() :]) if thrown else (None, line.text)
    frames = [match[1] for each in stack if (match := _FRAME.match(each))]
    methods = list(map(_method, frames))
    kind, member = "exception" if thrown else "error", None
    if any(map(_PATCHING.search, (line.text, *stack))):
        target = _FAILED_PATCH.search(line.text)
        kind, member = "patch", ".".join(target.groups()) if target else None
        member = member or (sought if "undefined target" in message.lower() else None)
        methods[:0] = [".".join(each) for each in _PATCH_METHOD.findall(message)[:1]]
    elif _MISSING.fullmatch(exception or ""):
        kind = "missing"
        member = next((match[1] for each in _MISSING_MEMBER if (match := each.search(message))), None)
    # The game's own classes have no namespace.
    foreign = [each for each in methods if _namespace(each) and not _NOT_MODS.fullmatch(_namespace(each))]
    suspects = [(name, each) for each in foreign for name in _plugins_called(_namespace(each), run)]
    if line.source and not _NOT_MODS.fullmatch(_key(line.source)):
        source = next(_plugins_called(_key(line.source.partition(".")[0]), run), line.source)
        suspects.append((source, ""))
    if loading and (kind == "patch" or any("chainloader" in each.lower() for each in frames)):
        suspects.append((loading, ""))
    mod, where = min(suspects, key=lambda each: _key(each[0]) == _FRAMEWORK, default=(None, ""))
    telling = foreign or [each for each in methods if not _NOT_MODS.fullmatch(_namespace(each))]
    where = where or next(iter(telling or (methods if kind == "exception" else ())), "")
    patched = next((_method(each) for each in frames if _REPLACED.search(each)), None)
    return Cause(kind, mod, exception, member, where or None, patched, message[:_MESSAGE_MAX])


def _method(frame: str) -> str:
    if replaced := _REPLACED.search(frame):
        return ".".join(replaced.groups())
    return _DECORATION.sub("", frame).replace(":", ".")[:_MESSAGE_MAX]


def _namespace(method: str) -> str:
    parts = [each for each in re.sub(r"<[^<>]*>", "_", method).split(".") if each]
    return _key(parts[0]) if len(parts) > 2 else ""


def _key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def _plugins_called(key: str, run: Run) -> Iterator[str]:
    """A namespace is mostly its plugin's name, or that with a word more or less."""
    names = {_key(each.name): each.name for each in run.plugins}
    names |= {_key(guid.rpartition(".")[2]): name for name, guid in run.guids.items()}
    alike = {
        name
        for each, name in names.items()
        if min(len(each), len(key)) >= _SHORTEST_PARTIAL_NAME and (each in key or key in each)
    }
    yield from [names[key]] if key in names else alike if len(alike) == 1 else ()
