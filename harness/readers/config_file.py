"""A scenario's `config_file:`, which gives a mod its settings from a real .cfg."""

from pathlib import Path

from harness.errors import BadInput
from harness.readers.config_report import ConfigReport, is_bepinex_config, looks_like_ini, read_config
from harness.readers.sources import Source


def read_config_file(path: Path) -> tuple[bytes, ConfigReport]:
    """The file as it goes on the peer's disk, free of what a chat or an editor added, and what it says."""
    try:
        if not path.is_file():
            raise BadInput("there is no such file; config_file starts from the scenario's folder")
        text = Source.of_file(path, path.name).read_text()
        config = read_config(text)
        if not (is_bepinex_config(text) or (looks_like_ini(text) and any(config.sections))):
            raise BadInput("this is no .cfg file: it has no [section] with `key = value` lines")
    except BadInput as error:
        raise BadInput(f"{path}: {error.message}") from None
    return text.encode("utf-8"), config
