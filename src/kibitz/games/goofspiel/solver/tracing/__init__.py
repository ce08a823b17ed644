"""Pieces of kernels that work on a matrix game in each lane of a vector, written as plain Python and traced into LLVM.

A `@traced` function runs once, while its kernel compiles, and each operation on a `Value` emits an instruction. So
Python's own loops, and NumPy's over arrays of values, are unrolled, and what they hold stays in registers. Numba can do
neither that nor vectorise a simplex. The control flow of run time is in control.py.

The vectors name no processor: LLVM lowers them to the host's own SIMD, be it AVX or NEON.
"""
