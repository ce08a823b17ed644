"""How objects come to show in notebooks. `kibitz.notebook` sits above them all, so it is fetched only when asked."""

from importlib import import_module
from typing import Any


class Drawn:
    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(import_module("kibitz.notebook.pictures").html_of(self))


class Tabular(Drawn):
    __slots__ = ()

    def to_dataframe(self) -> Any:
        """The figures as a pandas DataFrame. It needs the `pandas` extra."""
        return import_module("kibitz.notebook.frames").frame_of(self)
