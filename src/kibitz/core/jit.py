"""The decorators for compiled kernels, and their cache on disk."""

import hashlib
import os
import re
import shutil
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
import platformdirs
from filelock import FileLock
from numba.core import cgutils
from numba.core.caching import FunctionCache
from numba.core.codegen import get_host_cpu_features

from kibitz.core.quick_compiling import compiling_quickly

Function = TypeVar("Function", bound=Callable[..., Any])
Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Struct: TypeAlias = Any  # one element of a structured array, whose fields a kernel reads by name

_INLINED = {"forceinline": True, "no_cpython_wrapper": True}
_STALE_AFTER = 7 * 24 * 3600  # seconds unused. Another installation may share the cache, so its folders must last
_LONGEST_COMPILATION = 120  # seconds
_WIDEST_FIELD = 8  # bytes
_SOURCE_ROOT = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (kibitz[\w.]*) import (\([^)]*\)|.*)", re.MULTILINE)

CACHE_LINE = 64


def kernel(function: Function) -> Function:
    """Compile on first use, keep the result on disk, and release the GIL while running."""
    compiled = _compiled(function, nogil=True, _nrt=True)  # even when a borrower calls it
    if not numba.config.DISABLE_JIT and (folder := _cache_folder(function.__module__)):
        compiled._cache = _cache_in(folder, function)
        compiled.compile = partial(_compile_alone, compiled.compile, folder / f"{function.__name__}.lock")
    return cast(Function, compiled)


def inlined(function: Function) -> Function:
    """A piece of a kernel: compiled into its callers, and not callable from Python."""
    return cast(Function, _piece(function))


def borrowing(function: Function) -> Function:
    """As `inlined`, for a hot piece that neither makes nor returns an array, and so need not count references."""
    return cast(Function, _piece(function, _nrt=False))


def intrinsic(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Numba's `intrinsic`, with a type."""
    return cast(Callable[..., Any], numba.extending.intrinsic(definition))


@intrinsic
def copy_into(_typing: Any, target: Any, source: Any) -> Any:
    """One struct into another. Numba's own assignment takes it apart byte by byte, and so seconds to compile."""

    def generate(context: Any, builder: Any, _signature: Any, given: Any) -> None:
        cgutils.raw_memmove(builder, *given, context.get_constant(numba.intp, 1), target.size)

    return (numba.none(target, source), generate) if target == source else None


@intrinsic
def zero_fill(_typing: Any, struct: Any) -> Any:
    """A whole struct, which Numba would take apart field by field."""

    def generate(context: Any, builder: Any, _signature: Any, given: Any) -> None:
        cgutils.memset(builder, given[0], context.get_constant(numba.intp, struct.size), 0)

    return numba.none(struct), generate


@intrinsic
def borrowed(_typing: Any, array: Any) -> Any:
    """The same array with no owner, so that a kernel that is handed it counts no references. It must not be kept."""

    def generate(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        view = context.make_array(array)(context, builder, given[0])
        view.meminfo = cgutils.get_null_value(view.meminfo.type)
        return view._getvalue()

    return array(array), generate


@intrinsic
def on_stack(_typing: Any, kind: Any) -> Any:
    """A struct of zeros, of this dtype, that lasts until the kernel returns."""

    def generate(context: Any, builder: Any, _signature: Any, _given: Any) -> Any:
        with builder.goto_entry_block():
            room = builder.alloca(context.get_data_type(kind.dtype))
        room.align = _WIDEST_FIELD
        cgutils.memset(builder, room, context.get_constant(numba.intp, kind.dtype.size), 0)
        return room

    return kind.dtype(kind), generate


def aligned(record: np.dtype[Any], count: int) -> Array:
    """So many records of zeros, starting on a cache line, so that no vector in them straddles two."""
    raw = np.zeros(count * record.itemsize + CACHE_LINE, np.uint8)
    return raw[-raw.ctypes.data % CACHE_LINE :][: count * record.itemsize].view(record)


def has_avx512() -> bool:
    """Whether kernels are compiled to use it. NUMBA_CPU_FEATURES can rule it out."""
    chosen = numba.config.CPU_FEATURES
    return "+avx512f" in (get_host_cpu_features() if chosen is None else chosen).split(",")


def is_compiled(module: str, part: str) -> bool:
    """Whether `note_compiled` has been told so, for the sources as they are now."""
    folder = _cache_folder(module)
    return folder is not None and (folder / part).exists()


def note_compiled(module: str, part: str) -> None:
    with suppress(OSError):
        if folder := _cache_folder(module):
            (folder / part).touch()


def _piece(function: Callable[..., Any], **options: object) -> Any:
    """It has no wrapper for Python, so a call from there must fail before it can jump to one."""

    def refuse(*_args: object, **_named: object) -> None:
        raise TypeError(f"{function.__name__} is a piece of a kernel. Make it a @kernel to call it from Python.")

    compiled = _compiled(function, **_INLINED, **options)
    compiled._compile_for_args, compiled._insert = refuse, lambda *_entry: None
    return compiled


def _compiled(function: Callable[..., Any], **options: object) -> Any:
    compiled = numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function)
    if not numba.config.DISABLE_JIT:
        # Left alone, Numba compiles a callee afresh for each constant that is passed to it.
        template = compiled.get_call_template
        compiled.get_call_template = lambda args, named: template(tuple(map(numba.types.unliteral, args)), named)
    return compiled


def _compile_alone(compile_or_load: Callable[[object], object], lock: Path, signature: object) -> object:
    """Processes that need a kernel at once leave it to the first, and read it from the cache."""
    with compiling_quickly(), ExitStack() as held:
        with suppress(OSError):  # a time-out too
            held.enter_context(FileLock(lock, _LONGEST_COMPILATION, is_singleton=True))  # a kernel may call itself
        return compile_or_load(signature)


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """A full disk or a damaged file costs a compilation, never the game."""

    def load_overload(self, signature: object, context: object) -> object:
        try:
            return self._load_overload(signature, context)  # the public one first imports all of the compiler
        except Exception:  # noqa: BLE001 - a damaged file can fail in any way
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def _cache_in(folder: Path, function: Callable[..., Any]) -> _ForgivingCache:
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        return _ForgivingCache(function)
    finally:
        numba.config.CACHE_DIR = usual


@cache
def _cache_folder(module: str) -> Path | None:
    """Numba misses changes to callees in other files, so the folder is named for all that `module` imports."""
    if not _source(module):
        return None
    digest = hashlib.sha256(b"".join(map(_contents, sorted(_reached_from(module)))))
    base = Path(numba.config.CACHE_DIR or platformdirs.user_cache_path("kibitz") / "kernels")
    folder = base / f"{module}-{digest.hexdigest()[:16]}"
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        os.utime(folder)
        _remove_stale(base, module)
    return folder if os.access(folder, os.W_OK) else None


def _remove_stale(base: Path, module: str) -> None:
    """The folders that other versions of this module have left."""
    for name in _listed(base):
        if name.startswith(f"{module}-") and time.time() - (base / name).stat().st_mtime > _STALE_AFTER:
            shutil.rmtree(base / name, ignore_errors=True)


@cache
def _listed(base: Path) -> list[str]:
    return [folder.name for folder in base.iterdir()]


def _reached_from(module: str) -> set[str]:
    reached, waiting = set(), {module}
    while waiting:
        reached |= waiting
        waiting = {imported for name in waiting for imported in _imported_by(name)} - reached
    return reached


@cache
def _imported_by(module: str) -> list[str]:
    """A name that is imported from a package may be a module too."""
    names = []
    for package, members in _IMPORT.findall(_source(module)):
        names += [package, *(f"{package}.{member}" for member in re.findall(r"\w+", members))]
    return [name for name in names if _source(name)]


def _source(module: str) -> str:
    return _read(module, ".py").decode()


def _contents(module: str) -> bytes:
    """Arrays that lie beside a module, under its name, are compiled into its kernels."""
    return _read(module, ".py") + _read(module, ".npz")


@cache
def _read(module: str, suffix: str) -> bytes:
    try:
        return (_SOURCE_ROOT / f"{module.replace('.', '/')}{suffix}").read_bytes()
    except OSError:
        return b""
