"""For the commands that take one file or several."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any, TypeVar

from rich.text import Text

from kibitz.cli.output import out
from kibitz.core.errors import naming, printable

Content = TypeVar("Content")


def read_each(files: Sequence[Path], read: Callable[[Path], Content]) -> dict[Path, Content]:
    """All are read before any is worked on, so a bad one is told at once."""
    contents = {}
    for file in dict.fromkeys(files):
        with naming(file) if len(files) > 1 else nullcontext():
            contents[file] = read(file)
    return contents


def headed(contents: Mapping[Path, Content]) -> Iterator[Content]:
    for file, content in contents.items():
        if len(contents) > 1:
            out.rule(Text(printable(str(file))))
        yield content


def merged(reports: Mapping[Path, dict[str, Any]]) -> dict[str, Any]:
    """One file's report as it is. Several files' lists are joined, and each row names its `file`."""
    if len(reports) == 1:
        return next(iter(reports.values()))
    joined: dict[str, Any] = {}
    for file, report in reports.items():
        for name in (name for name in report if isinstance(report[name], list)):
            joined.setdefault(name, []).extend({**row, "file": str(file)} for row in report[name])
    return joined
