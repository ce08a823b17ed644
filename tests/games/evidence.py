"""Checks a coach's sentences against the figures that came with them."""

import re


def facts_told(advice, facts):
    """The names of the facts in the reasons. Each sentence with a figure must be one of them, rightly quoted."""
    choices, told = {choice.move: choice for choice in advice.choices}, set()
    for choice in advice.choices:
        claim = choice.reason.split(": ", 1)[1]
        if found := re.fullmatch(r"(.+), against (.+) after (.+)\.", claim):
            other = choices[found[3]]
            (name,) = (
                name for name, fact in facts.items() if fact.wording.format(fact.figure(choice.facts[name])) == found[1]
            )
            assert found[2] == facts[name].figure(other.facts[name])
            assert advice.best in (choice.move, other.move)
            told.add(name)
        elif found := re.match(r"it is (.+) points (?:better|worse) than (.+),", claim):
            assert found[1] == f"{choice.loss + choices[found[2]].loss:.1f}"
        else:
            assert re.match("it is your only|no move can|.* comes to the same|there is little to choose", claim)
    return told
