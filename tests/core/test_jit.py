import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from numba import TypingError

from kibitz.core import jit, machine, quick_compiling
from kibitz.core.jit import borrowed, copy_into, inlined, kernel, on_stack, zero_fill

SQUARINGS = "    number = number * number % 1009 + 1\n" * 100
CALLER = f"""
from kibitz.callee import ANSWER
from kibitz.core.jit import kernel

@kernel
def too_large_to_inline(number):
{SQUARINGS}
    return number

@kernel
def answer():
    return ANSWER * min(1, too_large_to_inline(2))
"""


@pytest.fixture
def answer(tmp_path):
    """Runs a kernel, in a small copy of the package, after writing its constant into another file."""
    package = tmp_path / "kibitz"
    (package / "core").mkdir(parents=True)
    for module in jit, machine, quick_compiling:
        shutil.copy(module.__file__, package / "core")
    (package / "__init__.py").touch()
    (package / "caller.py").write_text(CALLER)

    def run(constant, cache, shown="len(answer.stats.cache_hits)"):
        (package / "callee.py").write_text(f"ANSWER = {constant}")
        program = f"import sys; from kibitz.caller import answer; print(answer(), {shown})"
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path / cache)}
        return subprocess.check_output(
            [sys.executable, "-Bc", program], cwd=tmp_path, env=environment, text=True
        ).split()

    return run


def test_a_cached_kernel_needs_neither_the_compiler_nor_its_callees_file_and_damage_costs_a_compile(answer, tmp_path):
    shown = "len(answer.stats.cache_hits), 'numba.np.arraymath' in sys.modules"
    assert answer(1, "cache", shown) == ["1", "0", "True"]
    callees_files = list(tmp_path.rglob("*too_large_to_inline*.nb?"))
    for file in callees_files:
        file.unlink()
    assert (len(callees_files), answer(1, "cache", shown)) == (2, ["1", "1", "False"])
    for file in tmp_path.rglob("*.nb?"):
        file.write_bytes(b"damaged")
    assert answer(1, "cache") == ["1", "0"]


def test_a_change_to_the_arrays_beside_an_imported_file_compiles_afresh(answer, tmp_path):
    constant = "int(__import__('numpy').load(__file__[:-2] + 'npz')['answer'])"
    for value in 3, 4:
        np.savez(tmp_path / "kibitz" / "callee.npz", answer=value)
        assert answer(constant, "cache") == [str(value), "0"]


def test_a_change_to_an_imported_file_compiles_afresh_and_the_old_folder_goes_once_long_unused(answer, tmp_path):
    answer(1, "cache")
    (first,) = (tmp_path / "cache").iterdir()
    assert answer(2, "cache") == ["2", "0"]
    (second,) = set((tmp_path / "cache").iterdir()) - {first}
    (stranger := tmp_path / "cache" / "not-ours").mkdir()
    assert first.exists()
    for folder in first, second, stranger:
        os.utime(folder, (0, 0))
    assert answer(2, "cache") == ["2", "1"]
    assert set((tmp_path / "cache").iterdir()) == {second, stranger}


def test_kernels_run_with_nowhere_to_keep_them(answer, tmp_path):
    assert answer(3, "kibitz/core/jit.py/not-a-folder") == ["3", "0"]
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_piece_of_a_kernel_refuses_a_call_from_python():
    piece = inlined(lambda number: number + 1)
    assert kernel(lambda number: piece(number))(1) == 2
    with pytest.raises(TypeError, match="piece of a kernel"):
        piece(1)


def test_a_struct_is_copied_whole_and_only_into_its_own_kind():
    copy = kernel(lambda targets, sources: copy_into(targets[1], sources[0]))
    structs = np.array([(7, [1, 2, 3]), (0, 0), (0, 0)], [("count", "i8"), ("cards", "u1", 3)])
    copy(structs, structs)
    assert structs["cards"].tolist() == [[1, 2, 3], [1, 2, 3], [0, 0, 0]]
    assert structs["count"].tolist() == [7, 7, 0]
    with pytest.raises(TypingError):
        copy(structs, np.zeros(1, [("count", "i8")]))


def test_zeros_fill_one_whole_struct_of_a_borrowed_array():
    structs = np.ones(3, [("count", "i8"), ("cards", "u1", 3)])
    kernel(lambda given: zero_fill(borrowed(given[1:])[0]))(structs)
    assert structs["cards"].tolist() == [[1, 1, 1], [0, 0, 0], [1, 1, 1]]
    assert structs["count"].tolist() == [1, 0, 1]


def test_a_struct_on_the_stack_is_its_own_and_starts_at_zero_each_time():
    kind = np.dtype([("counts", "i8", 3)])

    @kernel
    def totals(rounds):
        outer = on_stack(kind)
        for number in range(rounds):
            inner = on_stack(kind)
            inner.counts[number % 3] += 1
            outer.counts[0] += inner.counts.sum()
        return outer.counts[0]

    assert [totals(10), totals(1_000_000)] == [10, 1_000_000]


@pytest.mark.parametrize("processor", [{}, {"NUMBA_CPU_NAME": "generic"}])
def test_the_nth_card_is_the_same_with_or_without_a_bit_deposit(processor):
    script = "import numba; from kibitz.core.bits import nth\n"
    script += "print(*map(numba.njit(lambda place: nth(0b1101 << 50, place)), range(3)))"
    found = subprocess.check_output([sys.executable, "-c", script], env={**os.environ, **processor}, text=True)
    assert found.split() == ["50", "52", "53"]
