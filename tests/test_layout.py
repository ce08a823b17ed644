"""What docs/architecture.md says of the source, beyond the import contracts."""

import ast
from collections import Counter
from pathlib import Path

import kibitz

SOURCE = Path(kibitz.__file__).parent
FILES = sorted(SOURCE.rglob("*.py"))


def test_no_folder_holds_more_than_fifteen_files():
    assert max(Counter(file.parent for file in FILES).values()) <= 15


def test_no_sum_is_left_to_blas():
    """Its order of addition depends on the processor, so seeded play would too. Use `ai.stats.expectation`."""
    found = [
        file.relative_to(SOURCE)
        for file in FILES
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.MatMult) or getattr(node, "attr", "") in ("dot", "matmul", "einsum", "inner", "linalg")
    ]
    assert found == []
