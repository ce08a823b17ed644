"""Sparing Numba the work that it would do twice.

It optimises each function and makes its machine code, and then does both again inside every caller. Here a piece of a
kernel is left to its callers alone, and a kernel too large to be inlined is called where it already lies.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from kibitz.core.machine import without_collecting

_LARGEST_INLINED = 300  # lines of LLVM

_loaded: dict[str, "_Library"] = {}  # large kernels, by symbol


class _Library(JITCodeLibrary):  # type: ignore[misc]
    """The code of one compiled function."""

    symbol = ""  # of a kernel that is too large to be inlined
    callees: dict[str, "_Library"]  # the large kernels that it calls
    _linking_libraries: list[Any]
    stored: object = None  # as the cache had it

    def finalize(self) -> None:
        module, linked = self._final_module, self._linking_libraries
        functions = [function.name for function in self.get_defined_functions()]
        is_kernel = any(name.startswith("_ZN7cpython") for name in functions)  # it has a wrapper for Python
        self.is_piece = not is_kernel and any("NumbaEnv" in variable.name for variable in module.global_variables)
        self.callees = {symbol: callee for each in linked for symbol, callee in _needed_by(each).items()}
        self._linking_libraries = [each for each in linked if each not in self.callees.values()]
        super().finalize()
        if is_kernel and str(module.get_function(functions[0])).count("\n") > _LARGEST_INLINED:
            self.symbol, _loaded[functions[0]] = functions[0], self

    def _optimize_final_module(self) -> None:
        if not self.is_piece:
            super()._optimize_final_module()
            return
        for function in self.get_defined_functions():
            if function.linkage == llvm.Linkage.external:
                function.linkage = "linkonce_odr"
        self._shared_module = self._final_module.clone()
        passes = llvm.create_new_module_pass_manager()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(self._final_module, self._codegen._pass_builder())

    def serialize_using_object_code(self) -> Any:
        """With the kernels that it calls, which another process may not have loaded."""
        own = self.stored or super().serialize_using_object_code()
        return self.symbol, own, [callee.serialize_using_object_code() for callee in self.callees.values()]

    @classmethod
    def _unserialize(cls, codegen: Any, state: Any) -> "_Library":
        symbol, own, callees = state
        if symbol in _loaded:
            return _loaded[symbol]
        needed = [cls._unserialize(codegen, callee) for callee in callees]
        library: _Library = super()._unserialize(codegen, own)
        library.symbol, library.stored, library.callees = symbol, own, {callee.symbol: callee for callee in needed}
        if symbol:
            _loaded[symbol] = library
        return library


def _needed_by(library: Any) -> dict[str, _Library]:
    """The large kernels that must be loaded before code that links this in can run."""
    if not isinstance(library, _Library):
        return {}
    return {library.symbol: library} if library.symbol else library.callees


@contextmanager
def compiling_quickly() -> Iterator[None]:
    """Other programs' functions compile as usual, since this holds Numba's lock."""
    with global_compiler_lock, without_collecting():
        rtsys.initialize(cpu_target.target_context)  # Numba's own runtime, which must compile as usual
        codegen = cpu_target.target_context.codegen()
        usual, codegen._library_class = codegen._library_class, _Library
        try:
            yield
        finally:
            codegen._library_class = usual
