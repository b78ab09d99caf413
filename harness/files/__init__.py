"""The one place that reads and writes users' files. Every failure is a BadInput."""

from harness.files.command_line import expand_wildcards, is_closed_pipe, prepare_streams
from harness.files.reading import decode_text, in_order, iter_lines, read_text
from harness.files.text import printable, safe_filename, unpaste
from harness.files.writing import once_unlocked, open_atomic, write_atomic
from harness.files.yaml_reading import YAML_BYTES_MAX, YAML_DEPTH_MAX, YAML_NODES_MAX, load_yaml, read_yaml
from harness.files.yaml_values import YamlFloat, YamlInt, YamlList, YamlMap, as_text, plain
from harness.files.yaml_writing import dump_yaml

__all__ = [
    "YAML_BYTES_MAX",
    "YAML_DEPTH_MAX",
    "YAML_NODES_MAX",
    "YamlFloat",
    "YamlInt",
    "YamlList",
    "YamlMap",
    "as_text",
    "decode_text",
    "dump_yaml",
    "expand_wildcards",
    "in_order",
    "is_closed_pipe",
    "iter_lines",
    "load_yaml",
    "once_unlocked",
    "open_atomic",
    "plain",
    "prepare_streams",
    "printable",
    "read_text",
    "read_yaml",
    "safe_filename",
    "unpaste",
    "write_atomic",
]
