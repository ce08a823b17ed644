"""Rich renderables as HTML, so that a notebook shows what the terminal does, with real tables and cards.

Styles are inline, since notebooks strip style sheets, and text keeps the page's own colour, so any theme suits it.
"""

import io
from collections.abc import Iterable
from html import escape

from rich.color import Color
from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.style import Style
from rich.table import Column, Table
from rich.text import Text

from kibitz.core.card_styles import FADED, JOKER_STYLE, SUIT_STYLES

_CONSOLE = Console(file=io.StringIO(), width=100, markup=False, highlight=False, emoji=False, force_jupyter=False)

_FRAME = (
    "display:inline-block;box-sizing:border-box;max-width:100%;overflow-x:auto;padding:.6em 1em;"
    "border:1px solid #8884;border-radius:8px;background:#8888880f;"
    "font:14px/1.6 system-ui,sans-serif;font-variant-numeric:tabular-nums"
)
_NO_FORMULAS = "tex2jax_ignore mathjax_ignore"  # or the text between two dollar signs would be typeset
_LINE = "white-space:pre-wrap;max-width:56em"
_TABLE = "border-collapse:collapse;border:0;margin:.3em 0;width:auto;table-layout:auto;font:inherit;color:inherit"
_CELL = "border:0;background:none;vertical-align:middle;font-weight:inherit;white-space:pre;max-width:none"
_TILE = "display:inline-block;min-width:2.7em;text-align:center;border-radius:4px"
_CARD = f"{_TILE};min-width:2.2em;margin:2px 0;padding:.4em .1em;line-height:1.3;font-weight:700;border:1px solid #8888"
_CARD_COLOURS = dict(
    zip((*SUIT_STYLES, JOKER_STYLE), ("#14753a", "#1a56c4", "#c9202b", "#16181d", "#7d2fb8"), strict=True)
)
_CARDS = {Style.parse(style): f"{_CARD};color:{colour};background:#fffefa" for style, colour in _CARD_COLOURS.items()}
_CARDS[Style.parse(FADED)] = f"{_CARD};font-weight:400;opacity:.55;border-style:dashed"
_HUES = {"green": "#22994f", "red": "#e5484d", "yellow": "#b7800c"}  # legible on white and on black


def framed(parts: Iterable[RenderableType]) -> str:
    return f'<div class="{_NO_FORMULAS}" style="{_FRAME}">{"".join(map(_block, parts))}</div>'


def _block(part: RenderableType) -> str:
    match part:
        case "":
            return '<div style="height:.5em"></div>'
        case Group():
            return "".join(map(_block, part.renderables))
        case Padding():
            return f'<div style="margin-left:{part.left}ch">{_block(part.renderable)}</div>'
        case Table():
            return _table(part)
        case _:
            return f'<div style="{_LINE}">{_inline(part)}</div>'


def _table(table: Table) -> str:
    columns, tiled = table.columns, not any(table.padding)

    def row(tag: str, cells: Iterable[RenderableType], style: Style | str | None) -> str:
        drawn = (_cell(tag, cell, column, tiled) for cell, column in zip(cells, columns, strict=True))
        return f'<tr style="border:0;background:none;{_css(style)}">{"".join(drawn)}</tr>'

    heading = row("th", (column.header for column in columns), table.header_style) if table.show_header else ""
    cells = zip(*(column.cells for column in columns), strict=True)
    body = "".join(row("td", line, each.style) for line, each in zip(cells, table.rows, strict=True))
    caption = _block(Text(str(table.caption), "dim")) if table.caption else ""
    return f'<table style="{_TABLE}">{heading}{body}</table>{caption}'


def _cell(tag: str, content: RenderableType, column: Column, tiled: bool) -> str:
    placing = "padding:1px;text-align:center" if tiled else f"padding:1px .55em;text-align:{column.justify}"
    return f'<{tag} style="{_CELL};{placing};{_css(column.style)}">{_inline(content)}</{tag}>'


def _inline(content: RenderableType) -> str:
    if isinstance(content, str):
        return escape(content)
    if isinstance(content, Text):
        pieces = content.render(_CONSOLE) if content.spans else [(content.plain, content.style, None)]
        return "".join(_span(text, style) for text, style, _ in pieces)
    return f"<pre>{escape(''.join(piece.text for piece in _CONSOLE.render(content)))}</pre>"


def _span(text: str, style: Style | str | None) -> str:
    css = _css(style)
    if _TILE in css:
        text = text.strip(" ()")  # how a terminal pads a card, or marks a used one
    return f'<span style="{css}">{escape(text)}</span>' if css else escape(text)


def _css(given: Style | str | None) -> str:
    style = _CONSOLE.get_style(given or "")
    if style in _CARDS:
        return _CARDS[style]
    rules = {
        "font-weight:600": style.bold,
        "opacity:.65": style.dim,
        f"color:{_colour(style.color)}": style.color,
        f"{_TILE};background:{_colour(style.bgcolor)}": style.bgcolor,
    }
    return ";".join(rule for rule, applies in rules.items() if applies)


def _colour(colour: Color | None) -> str:
    return "" if colour is None else _HUES.get(colour.name) or colour.get_truecolor().hex
