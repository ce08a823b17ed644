"""A game's whole rule book as Markdown: the one text behind `kibitz rules` and the docs."""

import re

from kibitz.engine.options import Options, option_text
from kibitz.engine.spec import GameSpec

COMMON_WORDS = {
    "deck": "All the cards that a game is played with.",
    "suit": "One of the deck's four families: clubs, diamonds, hearts and spades.",
    "pip card": "A card that shows its rank by a count of suit signs, from the ace to the ten.",
    "face card": "A jack, a queen or a king.",
    "dealer": "The player who shuffles and hands out the cards. The deal moves to the left each time.",
    "hand": "The cards that one player holds.",
}


# A rule book says what to type in these ways, each of which can be dropped: ": `discard 7H`", and "`raise 10` ... ."
_TYPED_EXAMPLE = re.compile(r": `[a-z]+ [^`]+`| `raise \d+`[^.]+\.")
_TYPED_WORD = re.compile(r"`([a-z_]+)`")


def rulebook(spec: GameSpec, options: Options, for_a_page: bool = False) -> str:
    """On a page, moves are clicked and options chosen, so it does not say what to type."""
    words = "\n".join(f"- **{word}**: {meaning}" for word, meaning in {**COMMON_WORDS, **spec.words}.items())
    text = "\n\n".join([f"# {spec.rules.title}", spec.rulebook(options).strip(), "## Words", words])
    if for_a_page:
        return _TYPED_WORD.sub(r"\1", _TYPED_EXAMPLE.sub("", text))
    return "\n\n".join([text, "## Options", _options_table(options), _presets(spec)]) + "\n"


def _options_table(options: Options) -> str:
    rows = [
        f"| `{name}` | `{option_text(getattr(options, name))}` | {setting.kind.wanted} | {setting.meaning} |"
        for name, setting in options.settings().items()
    ]
    return "\n".join(["| Option | Here | May be | Meaning |", "|---|---|---|---|", *rows])


def _presets(spec: GameSpec) -> str:
    default, *others = spec.rules.presets
    lines = [f"- `{default}` is the default preset."]
    for name in others:
        changes = ", ".join(f"`{key}={option_text(value)}`" for key, value in spec.rules.presets[name].items())
        lines.append(f"- `{name}` {f'sets {changes}' if changes else 'is the same'}.")
    return "\n".join(lines)
