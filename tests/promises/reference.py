"""docs/api.md, written from the signatures, the docstrings and the comments on fields."""

import inspect
import re
from importlib import import_module
from pathlib import Path

from tests.promises.public import MODULES, exports, function_of, is_ours, lineage, members, unexported_classes

PAGE = Path(__file__).parents[2] / "docs" / "api.md"

_OPENING = """\
# API reference

Every public name in Python. What is not here is internal, even if it has no underscore, and so are the constructors
of these classes. [Python](python.md) is the guide, and each game's rule book lists its options.

This page is written from the source by `python -m tests.promises`."""
_UNEXPORTED = """\
## What those return

These classes are met as results and fields. Their members are promised, but not the modules that they are in."""

_PLAINER_TYPES = {
    r"\b(\w+\.)+(?=\w)": "",
    r"ndarray\[.*?dtype(\[\w+\])?\]|NDArray\[\w+\]": "ndarray",
    r"\[(Any|~\w+)\]": "",
    r"~\w+": "Any",
    r"ClassVar\[(.*)\]": r"\1",
}


def reference():
    sections = [_OPENING]
    for module in MODULES:
        sections.append(f"## {module}\n\n{import_module(module).__doc__}")
        things = sorted(exports(module).items(), key=lambda pair: not inspect.isfunction(pair[1]))
        sections += (_entry(f"{module}.{name}", thing) for name, thing in things)
    sections += [_UNEXPORTED, *(_entry(name, kind) for name, kind in unexported_classes().items())]
    return "\n\n".join(sections) + "\n"


def public_classes():
    exported = [thing for module in MODULES for thing in exports(module).values()]
    return [*filter(is_ours, exported), *unexported_classes().values()]


def written_doc(thing):
    """Without the one that `dataclass` and `NamedTuple` make up."""
    doc = inspect.cleandoc(thing.__doc__ or "")
    return "" if doc.startswith(f"{thing.__name__}(") else doc


def _entry(name, thing):
    if inspect.isfunction(thing):
        return f"### {name}\n\n`{_signature(thing)}`\n\n{written_doc(thing)}"
    if not is_ours(thing):
        return f"### {name}\n\n`{thing!r}`"
    parents = [base for base in lineage(thing)[:-1] if base in public_classes()]
    inherited = members(parents[-1]) if parents else {}
    own = sorted(members(thing).items(), key=lambda pair: pair[1] is not thing)
    rows = [_row(member, base) for member, base in own if member not in inherited]
    kind_of = f" A kind of `{parents[-1].__name__}`." if parents else ""
    table = ["", "| Member | Meaning |", "|---|---|", *rows] if rows else []
    return "\n".join([f"### {name}", "", f"{written_doc(thing)}{kind_of}", *table])


def _row(name, base):
    member = vars(base).get(name)
    if function := function_of(member):
        typed = f"{name}: {_type(function.__annotations__['return'])}"
        shown, meaning = typed if isinstance(member, property) else _signature(function), written_doc(function)
    else:
        annotation = inspect.get_annotations(base).get(name)
        shown = f"{name}: {_type(annotation)}" if annotation else name
        comment = re.search(rf"^ +(?:self\.)?{name}(?:: | = ).*  # (.*)", inspect.getsource(base), re.MULTILINE)
        meaning = comment[1] if comment else ""
    cells = f"`{shown}`", " ".join(meaning.split()).removesuffix(".")
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


def _signature(function):
    """The parameters' types would bury their names, so only the result has one."""
    signature = inspect.signature(function)
    parameters = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    return f"{function.__name__}{inspect.Signature(parameters)} -> {_type(signature.return_annotation)}"


def _type(annotation):
    """In the same words under every version of Python and NumPy."""
    text = annotation.__name__ if isinstance(annotation, type) else str(annotation)
    for pattern, plainer in _PLAINER_TYPES.items():
        text = re.sub(pattern, plainer, text)
    return text
