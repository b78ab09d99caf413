"""Reads YAML as data only, within limits, keeping line numbers.

PyYAML parses; the values are built here from its events, so that no tag can make an object and each
limit is checked before the memory is spent.
"""

import os
import re
from typing import Any, NamedTuple

from harness.errors import BadInput
from harness.files.reading import StrPath, describe_size, read_text
from harness.files.text import printable, unpaste
from harness.files.yaml_values import YamlList, YamlMap, read_scalar

YAML_BYTES_MAX = 4 * 1024 * 1024
YAML_DEPTH_MAX = 32
YAML_NODES_MAX = 500_000
_CHARACTERS_PER_NODE = 64  # long text counts as many nodes, or aliases could multiply it

_TOO_DEEP = f"nested more than {YAML_DEPTH_MAX} levels deep; flatten it"
_STANDARD_TAG = "tag:yaml.org,2002:"
_TEXT_TAGS = ("!", _STANDARD_TAG + "str")
_HARMLESS_TAGS = {_STANDARD_TAG + name for name in ("int", "float", "bool", "null", "map", "seq")}
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BLANK_OR_COMMENT_INDENT = re.compile(r"^[ \t]+(?=#|$)", re.MULTILINE)
_HINTS = {
    "mapping values are not allowed": "check the indentation, and put quotes around text that holds ': '",
    "escape": "inside double quotes a backslash is special; put a Windows path in single quotes",
    "hexdecimal": "inside double quotes a backslash is special; put a Windows path in single quotes",
    "cannot start any token": "put quotes around text that starts with @, % or `",
    "quoted scalar": "close the quotes",
    "flow mapping": "check the commas and the closing }",
    "flow sequence": "check the commas and the closing ]",
    "simple key": "write 'name: value', with a space after the colon",
    "block": "line up the entries of one mapping or list in the same column",
}


def read_yaml(path: StrPath) -> Any:
    """The file's one document, as by `load_yaml`."""
    return load_yaml(read_text(path, YAML_BYTES_MAX), os.fspath(path))


def load_yaml(text: str, file: str | None = None) -> Any:
    """The one document in `text`, as YamlMap, YamlList, YamlInt, YamlFloat, str, bool and None.

    Raises BadInput, with `file` and the line, for anything that is malformed, empty or past a limit.
    """
    import yaml  # slow to import

    if len(text) > YAML_BYTES_MAX:
        raise BadInput(f"the text is over the limit of {describe_size(YAML_BYTES_MAX)}", file)
    # Parsing up to the limit takes seconds, and this count takes none.
    if sum(map(text.count, ("\n", ",", ": "))) > YAML_NODES_MAX:
        raise BadInput(f"more than {YAML_NODES_MAX:,} values or lines; use fewer", file)
    text = unpaste(text.replace("\r\n", "\n"))
    if "\t" in text:
        text = _BLANK_OR_COMMENT_INDENT.sub(lambda indent: indent[0].replace("\t", " "), text)
    if found := _FORBIDDEN.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BadInput(f"the control character {printable(found[0])} is not allowed; remove it", file, line)
    parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text)
    builder = _Builder(parser)
    try:
        return builder.only_document()
    except BadInput as error:
        raise error.at(file, None) from None
    except yaml.MarkedYAMLError as error:
        raise _explain(error, text).at(file, None) from None
    except (ValueError, OverflowError):  # PyYAML lets these through for an escape that is no character
        message = "an escape here names no character; put the text in single quotes"
        raise BadInput(message, file, builder.line) from None
    finally:
        parser.dispose()


def _explain(error: Any, text: str) -> BadInput:
    lines = text.rstrip("\n").split("\n")
    index = min(error.problem_mark.line, len(lines) - 1)
    if re.match(r"[ -]*\t", lines[index]):
        return BadInput("this line is indented with a tab; YAML allows only spaces", None, index + 1)
    if "nesting depth" in error.problem:  # libyaml looks ahead, and can meet its own limit first
        return BadInput(_TOO_DEEP, None, index + 1)
    context = error.context or ""
    if error.context_mark and "block" not in context:  # where the unclosed thing began
        index = min(error.context_mark.line, index)
    said = f"{error.problem} {context}".strip()
    hint = next((f"; {hint}" for clue, hint in _HINTS.items() if clue in said), "")
    shown = printable(lines[index].strip()[:60])
    return BadInput(f"cannot read `{shown}` as YAML: {printable(said)}{hint}", None, index + 1)


class _Anchored(NamedTuple):
    value: Any
    nodes: int
    depth: int


def _kind(event: Any) -> str:
    return type(event).__name__


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


class _Builder:
    def __init__(self, parser: Any) -> None:
        self.line = 1
        self._parser = parser
        self._anchors: dict[str, _Anchored] = {}
        self._nodes = 0
        self._deepest = 0

    def _next(self) -> Any:
        event = self._parser.get_event()
        self.line = _line(event)
        return event

    def only_document(self) -> Any:
        document = None
        self._next()
        while _kind(start := self._next()) == "DocumentStartEvent":
            value = self._node(self._next(), 0)
            if value is not None and document is not None:
                raise BadInput("a second document starts here; keep one to a file", None, _line(start))
            document = document if value is None else value
            self._next()
        if document is None:
            raise BadInput("the file is empty, or holds only comments; was it saved?", None, 1)
        return document

    def _node(self, event: Any, depth: int) -> Any:
        """The value that starts with `event`, inside `depth` collections."""
        kind = _kind(event)
        if kind == "AliasEvent":
            if (anchored := self._anchors.get(event.anchor)) is None:
                message = f"*{event.anchor[:60]} names no complete &anchor above it; if it is text, quote it"
                raise BadInput(message, None, _line(event))
            self._count(event, anchored.nodes, depth + anchored.depth)
            return anchored.value
        if event.tag and event.tag not in _TEXT_TAGS and event.tag not in _HARMLESS_TAGS:
            tag = printable(event.tag.replace(_STANDARD_TAG, "!!")[:60])
            raise BadInput(f"the tag {tag} is not allowed; if it is text, quote it", None, _line(event))
        nodes_before, deepest_before = self._nodes, self._deepest
        self._deepest = depth
        value: object
        if kind == "ScalarEvent":
            self._count(event, 1 + len(event.value) // _CHARACTERS_PER_NODE, depth)
            is_text = event.tag in _TEXT_TAGS if event.tag else event.style
            value = event.value if is_text else read_scalar(event.value)
        else:
            self._count(event, 1, depth + 1)
            build = self._mapping if kind == "MappingStartEvent" else self._list
            value = build(_line(event), depth + 1)
        if event.anchor:
            self._anchors[event.anchor] = _Anchored(value, self._nodes - nodes_before, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return value

    def _count(self, event: Any, nodes: int, depth: int) -> None:
        self._nodes += nodes
        self._deepest = max(self._deepest, depth)
        if depth > YAML_DEPTH_MAX:
            raise BadInput(_TOO_DEEP, None, _line(event))
        if self._nodes > YAML_NODES_MAX:
            message = f"more than {YAML_NODES_MAX:,} values once aliases are expanded; use fewer"
            raise BadInput(message, None, _line(event))

    def _list(self, line: int, depth: int) -> YamlList:
        items = YamlList(line=line)
        while _kind(event := self._next()) != "SequenceEndEvent":
            items.lines.append(_line(event))
            items.append(self._node(event, depth))
        return items

    def _mapping(self, line: int, depth: int) -> YamlMap:
        mapping = YamlMap(line=line)
        own_lines: dict[str, int] = {}
        while _kind(event := self._next()) != "MappingEndEvent":
            if _kind(event) != "ScalarEvent":
                message = "a key must be a plain name, not a list, a mapping or an alias"
                raise BadInput(message, None, _line(event))
            self._node(event, depth)
            key = event.value
            if key in own_lines:
                message = f"{key[:60]!r} is given twice, first on line {own_lines[key]}; keep one"
                raise BadInput(message, None, _line(event))
            own_lines[key] = _line(event)
            value = self._node(self._next(), depth)
            if key == "<<" and not event.style:
                _merge(mapping, value, _line(event))
            else:
                mapping[key], mapping.lines[key] = value, own_lines[key]
        return mapping


def _merge(mapping: YamlMap, sources: object, line: int) -> None:
    for source in sources if isinstance(sources, list) else [sources]:
        if not isinstance(source, YamlMap):
            raise BadInput("<< takes a mapping or a list of mappings, as in '<<: *defaults'", None, line)
        for key in source:
            if key not in mapping:
                mapping[key], mapping.lines[key] = source[key], source.lines[key]
