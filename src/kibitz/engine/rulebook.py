"""A game's whole rule book as Markdown: the one text behind `kibitz rules` and the docs."""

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


def rulebook(spec: GameSpec, options: Options) -> str:
    words = "\n".join(f"- **{word}**: {meaning}" for word, meaning in {**COMMON_WORDS, **spec.words}.items())
    sections = [f"# {spec.rules.title}", spec.rulebook(options).strip(), "## Words", words, "## Options"]
    return "\n\n".join([*sections, _options_table(options), _presets(spec)]) + "\n"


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
