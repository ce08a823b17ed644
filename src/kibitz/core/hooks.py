"""Methods of low-level classes whose work is done by higher layers. `kibitz/__init__.py` connects the two."""

from collections.abc import Callable
from typing import Any

HOOKS: dict[str, Callable[..., Any]] = {}


class Drawn:
    """Shows itself in a notebook."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(HOOKS["html_of"](self))


class Tabular(Drawn):
    __slots__ = ()

    def to_dataframe(self) -> Any:
        """The figures as a pandas DataFrame. It needs the `pandas` extra."""
        return HOOKS["frame_of"](self)
