"""Kernels that work on tensors where they lie: on a GPU, with a thread for each row, or else in a loop."""

from collections.abc import Callable
from typing import Any

import torch
from numba import cuda

from kibitz.core.errors import KibitzError
from kibitz.core.jit import Array, kernel

_THREADS_IN_A_BLOCK = 64

Piece = Callable[[int, tuple[Any, ...]], None]  # (row, arguments), of which the first has all the rows


def for_each_row(piece: Piece, device: torch.device) -> Callable[..., None]:
    """A function of the piece's arguments, whose types and number of rows must never change."""
    return _in_threads(piece) if device.type == "cuda" else _in_a_loop(piece)


def on_device(array: Array, device: torch.device) -> Any:
    return cuda.to_device(array) if device.type == "cuda" else array


def shared(tensor: torch.Tensor) -> Any:
    """The tensor's own memory, as a kernel takes it."""
    return cuda.as_cuda_array(tensor, sync=False) if tensor.is_cuda else tensor.numpy()


def _in_a_loop(piece: Piece) -> Callable[..., None]:
    @kernel
    def loop(*given: Any) -> None:
        for row in range(len(given[0])):
            piece(row, given)

    return loop


def _in_threads(piece: Piece) -> Callable[..., None]:
    if not cuda.is_available():
        raise KibitzError("PyTorch has found a GPU, but Numba has not. Run: pip install -e '.[gpu]'")
    specialised = None

    @cuda.jit
    def thread(given: tuple[Any, ...]) -> None:
        row = cuda.grid(1)
        if row < len(given[0]):
            piece(row, given)

    def launch(*given: Any) -> None:
        nonlocal specialised
        specialised = specialised or thread.specialize(given)  # or each launch would type the large structs again
        specialised[-(-len(given[0]) // _THREADS_IN_A_BLOCK), _THREADS_IN_A_BLOCK](given)

    return launch
