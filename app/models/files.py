"""Reading users' files, and writing ours so that a crash leaves the old one or the new one."""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from app.models.errors import InputError
from app.models.text import tr

MAX_FILE_MB = 1000


def no_such_file(path: Path) -> InputError:
    return InputError(tr("{file}: there is no such file.", file=path))


def unwritable(path: Path, error: OSError) -> InputError:
    return InputError(tr("{file}: cannot be written ({cause}).", file=path, cause=error.strerror))


def check_new(path: Path) -> None:
    if path.exists():
        raise InputError(tr("{file} exists already. Choose a new name.", file=path))


def read_bytes(path: Path, limit_mb: int = MAX_FILE_MB) -> bytes:
    try:
        if path.stat().st_size > limit_mb * 1e6:
            raise InputError(
                tr("{file}: the file is over the limit of {limit} MB.", file=path, limit=limit_mb)
            )
        return path.read_bytes()
    except FileNotFoundError:
        raise no_such_file(path) from None
    except OSError as error:
        raise InputError(tr("{file}: cannot be read ({cause}).", file=path, cause=error.strerror)) from None


def read_text(path: Path, limit_mb: int = MAX_FILE_MB) -> str:
    """Text saved as UTF-8, UTF-16 or GB18030 (which includes GBK), less any byte order mark."""
    match = charset_normalizer.from_bytes(
        read_bytes(path, limit_mb), cp_isolation=["ascii", "utf_8", "utf_16", "gb18030"], threshold=1.0
    ).best()
    if match is None:
        raise InputError(tr("{file}: the text is in an unknown encoding. Save it as UTF-8.", file=path))
    return str(match)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a scratch path to write, which takes `path`'s place only if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.getpid()}-{threading.get_ident()}{path.suffix}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


@contextmanager
def creating(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """Like `replacing`, for a file that a user has named. It must be new, unless they agreed to `replace`."""
    if not replace:
        check_new(path)
    try:
        with replacing(path) as scratch:
            yield scratch
    except OSError as error:
        raise unwritable(path, error) from None


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode("utf-8"))
