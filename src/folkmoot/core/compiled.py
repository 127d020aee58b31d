"""How kernels are compiled and cached.

Kernels allocate nothing, so Numba's reference counting is off: it would cost more than the work.
"""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic, overload, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_PARTS: set[Callable[..., Any]] = set()


def part(function: Function) -> Function:
    """Inlined into the kernels that call it, and still a plain function for Python."""
    _PARTS.add(function)
    return cast(Function, register_jitable(forceinline=True, **_OPTIONS)(function))


def kernel(function: Function) -> Function:
    """Compiled at the first call, and cached on disk."""
    # Numba notices edits only to the kernel's own file, so the cache's name covers the rest.
    function.__qualname__ += "_" + _fingerprint(_sources(function))
    try:
        return cast(Function, numba.njit(cache=True, nogil=True, **_OPTIONS)(function))
    except RuntimeError:
        # Neither the package's folder nor the user's cache can be written.
        return cast(Function, numba.njit(nogil=True, **_OPTIONS)(function))


def prefetch(array: Any, row: Any) -> None:
    """In a kernel, sends for the start of `array[row]` from memory. It changes no result."""


def _prefetch_instruction(_typing: Any, array: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        fields = context.make_array(array)(context, builder, arguments[0])
        index = context.cast(builder, arguments[1], signature.args[1], numba.intp)
        byte, word = ir.IntType(8).as_pointer(), ir.IntType(32)
        if array.ndim == 1 and array.is_c_contig:  # Its stride is known, which saves a product.
            address = builder.bitcast(builder.gep(fields.data, [index]), byte)
        else:
            offset = builder.mul(index, builder.extract_value(fields.strides, 0))
            address = builder.gep(builder.bitcast(fields.data, byte), [offset])
        shape = ir.FunctionType(ir.VoidType(), [byte, word, word, word])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [byte], shape)
        builder.call(hint, [address, word(0), word(3), word(1)])  # to read, and keep, as data
        return context.get_dummy_value()

    return numba.void(array, row), generate


_prefetch = intrinsic(_prefetch_instruction)
overload(prefetch, jit_options=_OPTIONS, strict=False)(
    lambda array, row: lambda array, row: _prefetch(array, row)
)


def _sources(function: Callable[..., Any]) -> frozenset[Path]:
    """The files of every part in reach, and of the constants that lie beside them."""
    reached, waiting = {function}, [function]
    while waiting:
        for value in waiting.pop().__globals__.values():
            if inspect.isfunction(value) and value in _PARTS and value not in reached:
                reached.add(value)
                waiting.append(value)
    files = {Path(inspect.getfile(each)) for each in reached} | {Path(__file__)}
    folders = {file.parent for file in files} - {Path(__file__).parent}
    return frozenset(files.union(*(folder.glob("*.py") for folder in folders)))


@cache
def _fingerprint(sources: frozenset[Path]) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in sorted(sources))).hexdigest()[:12]
