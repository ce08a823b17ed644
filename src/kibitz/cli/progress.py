"""A progress bar on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeElapsedColumn, TimeRemainingColumn

from kibitz.cli.output import aside


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Yields a function to call with the share that is done. The bar shows only on a terminal, and then goes."""
    columns = title, BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), "left", TimeRemainingColumn()
    with Progress(*columns, console=aside, transient=True, disable=not aside.is_terminal, refresh_per_second=4) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
