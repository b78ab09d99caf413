import io
import os
import random

import pytest

from harness.errors import BadInput
from harness.files import (
    decode_text,
    iter_lines,
    open_atomic,
    printable,
    read_text,
    safe_filename,
    unpaste,
    write_atomic,
)

TEXT = "[Björn]\nprice = 5 €\n\nlast\n"


class Trickle(io.BytesIO):
    """A stream that gives a few bytes a read, so that characters and line ends straddle reads."""

    def read(self, size=-1):
        return super().read(3)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_every_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode_text(TEXT.replace("\n", line_end).encode(encoding)) == TEXT
    long = (TEXT * 250).replace("\n", line_end).encode(encoding)
    assert list(iter_lines(Trickle(long))) == (TEXT * 250).splitlines()


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"", ""),
        (b"\xef\xbb\xbf", ""),
        ("Åsa\n".encode() + "Åke".encode("cp1252"), "Åsa\nÅke"),
        (b"cut by a crash" + bytes(5000), "cut by a crash"),
        (b"before" + bytes(64) + b"after", "beforeafter"),
        ("名前: 1\n".encode("utf-16-le") * 3, "名前: 1\n" * 3),
        (b"\x1b[31mred\x1b[0m\x1a", "\x1b[31mred\x1b[0m"),
    ],
    ids=range(7),
)
def test_untidy_text_is_still_text(data, text):
    assert decode_text(data) == text


def test_binary_data_is_refused():
    for data in (bytes(100), *(random.Random(seed).randbytes(2000) for seed in range(50))):
        with pytest.raises(BadInput, match="not a text file"):
            decode_text(data)


def test_a_long_line_is_cut_and_keeps_its_number():
    lines = iter_lines(io.BytesIO(b"a\n" + b"x" * 2_000_000 + b"\nb\x0cc"), line_limit=5)
    assert list(lines) == ["a", "xxxxx", "b\x0cc"]


def test_lines_come_before_the_stream_is_read_to_its_end():
    stream = io.BytesIO(b"line\n" * 1_000_000)
    assert (next(iter_lines(stream)), stream.tell() < 1_000_000) == ("line", True)


@pytest.mark.parametrize("read", [read_text, lambda path: list(iter_lines(path))])
@pytest.mark.parametrize(("name", "said"), [("absent", "no such file"), (".", "folder"), ("a.zip", "unpack")])
def test_unreadable_files_are_named(tmp_path, read, name, said):
    (tmp_path / "a.zip").write_bytes(b"PK\x03\x04")
    with pytest.raises(BadInput, match=said) as caught:
        read(tmp_path / name)
    assert caught.value.file == str(tmp_path / name)


def test_the_size_limit_is_exact(tmp_path):
    (tmp_path / "a").write_bytes(b"12345")
    assert read_text(tmp_path / "a", limit=5) == "12345"
    with pytest.raises(BadInput, match="limit of 4 bytes"):
        read_text(tmp_path / "a", limit=4)


@pytest.mark.parametrize(
    ("pasted", "clean"),
    [
        ("```yaml\na:\u00a01\n```\n", "\na: 1\n\n"),
        ("```[Info] a\n[Info] b```", "[Info] a\n[Info] b"),
        ("\x1b[1;33m[Warning]\x1b[0m\u200b x\x1b]0;title\x07", "[Warning] x"),
        ("note: |\n  ```\n  code\n  ```\n", "note: |\n  ```\n  code\n  ```\n"),
    ],
)
def test_unpaste(pasted, clean):
    assert unpaste(pasted) == clean


def test_printable_escapes_controls_and_keeps_letters():
    assert printable("Björn 火\\x") == "Björn 火\\x"
    assert printable("a\n\x1b[2J\x9b\u202e\u2028\udc80") == r"a\n\x1b[2J\x9b\u202e\u2028\udc80"


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Björn's log.txt", "Björn-s-log.txt"),
        ("../../a\\b:c", "a-b-c"),
        ("..", "unnamed"),
        ("NUL.txt", "_NUL.txt"),
        ("console. ", "console"),
        ("火" * 200, "火" * 33),
    ],
    ids=range(6),
)
def test_safe_filename(text, name):
    assert safe_filename(text) == name


def test_writing_makes_folders_and_leaves_only_the_file(tmp_path):
    path = tmp_path / "new" / "a.txt"
    write_atomic(path, b"first", overwrite=False)
    write_atomic(path, "ö\n")
    assert (path.read_bytes(), list(path.parent.iterdir())) == (b"\xc3\xb6\n", [path])


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "a.txt"
    write_atomic(path, "old")
    with pytest.raises(KeyboardInterrupt), open_atomic(path) as stream:
        stream.write("half")
        raise KeyboardInterrupt
    assert (read_text(path), list(tmp_path.iterdir())) == ("old", [path])


def test_without_overwrite_a_file_is_kept_even_if_it_appears_meanwhile(tmp_path):
    path = tmp_path / "a.txt"
    with pytest.raises(BadInput, match="already exists"), open_atomic(path, overwrite=False):
        write_atomic(path, "theirs")
    with pytest.raises(BadInput, match="already exists"):
        write_atomic(path, "ours", overwrite=False)
    assert (read_text(path), list(tmp_path.iterdir())) == ("theirs", [path])


def test_unwritable_places_are_named(tmp_path):
    write_atomic(tmp_path / "file", "")
    for path, said in ((tmp_path, "folder"), (tmp_path / "file" / "below", "cannot write")):
        with pytest.raises(BadInput, match=said) as caught:
            write_atomic(path, "x")
        assert caught.value.file == str(path)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX modes and links")
def test_overwriting_keeps_a_link_and_the_mode(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_atomic(link, "new")
    assert (link.is_symlink(), read_text(real), real.stat().st_mode & 0o777) == (True, "new", 0o600)
