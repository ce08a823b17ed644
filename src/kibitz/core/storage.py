"""Where Kibitz keeps its files, and how it writes them without ever leaving half of one."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

import platformdirs

from kibitz.core.errors import KibitzError

_BLOCK = 512  # bytes, as `stat` counts
_ABANDONED_AFTER = 3600  # seconds since a partial file was last written to


def home() -> Path:
    """The folder for solved tables and saved games."""
    return expanded(os.environ.get("KIBITZ_HOME") or platformdirs.user_data_path("kibitz"))


def expanded(path: str | os.PathLike[str]) -> Path:
    """With `~` for a home folder. As in a shell, one that names no user stays as it is."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - `Path.expanduser` raises for such a name


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    try:
        if path.exists() and not path.is_file():  # a rename would replace a device or a pipe itself
            with path.open("wb") as file:
                yield file
        else:
            with _via_partial_file(path.resolve()) as file:
                yield file
    except OSError as error:
        raise KibitzError(f"Cannot write {path}: {error.strerror}. Make room, or choose another place.") from error


@contextmanager
def _via_partial_file(path: Path) -> Iterator[BinaryIO]:
    partial = path.with_name(f".kibitz-{secrets.token_hex(8)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("xb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        with suppress(OSError):
            partial.unlink()


def clear_partial_files(folder: Path) -> None:
    """Remove what writers that were killed left half written."""
    for partial in folder.glob(".kibitz-*.part"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_AFTER:
                partial.unlink()


def disk_used(path: Path) -> int:
    """By a file that may have holes, or be missing."""
    try:
        status = path.stat()
    except OSError:
        return 0
    return min(status.st_size, getattr(status, "st_blocks", status.st_size) * _BLOCK)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode())


def read_bytes(path: Path, limit: int) -> bytes:
    """A user's file, unless it is longer than `limit` bytes."""
    try:
        with expanded(path).open("rb") as file:
            content = file.read(limit + 1)
    except IsADirectoryError:
        raise KibitzError(f"{path} is a folder. Name one file in it.") from None
    except (OSError, ValueError) as error:
        raise KibitzError(f"Cannot read {path}: {getattr(error, 'strerror', error)}. Check the file's name.") from error
    if len(content) > limit:
        raise KibitzError(f"{path} is too large: the limit is {limit // 2**20} MB.")
    return content
