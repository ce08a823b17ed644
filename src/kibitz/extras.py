"""The error for an optional dependency that is not installed."""

from collections.abc import Iterator
from contextlib import contextmanager

from kibitz.errors import KibitzError


class MissingExtra(KibitzError, ImportError):
    pass


@contextmanager
def needing(extra: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtra(
            f'{error.name} is not installed. Install Kibitz with its extra: "kibitz[{extra}]".'
        ) from None
