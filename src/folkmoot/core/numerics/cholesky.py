"""Linear systems whose matrix is a covariance.

NumPy has no triangular solver, and would factor single precision in a copy at double. So the work
is done by blocks, as products of matrices.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.floating[Any]]

_WIDE = 128
"""The side of a block of a large matrix, at which products reach their full speed."""
_NARROW = 32
"""A block this small is left to NumPy."""


class Cholesky:
    """A covariance as L Lᵀ, where L is lower triangular. It takes over the matrix's memory."""

    def __init__(self, covariance: Matrix) -> None:
        size = len(covariance)
        side = _WIDE if size > 4 * _WIDE else _NARROW
        self._blocks = [slice(first, first + side) for first in range(0, size, side)]
        # Below the diagonal's blocks this is L, and on them it is their inverses.
        self._held = covariance
        self.log_determinant = 0.0
        for block in self._blocks:
            column, done = covariance[block.start :, block], slice(block.start)
            column -= covariance[block.start :, done] @ covariance[block, done].T
            column[:side] = self._inverse_root(column[:side])
            column[side:] = column[side:] @ column[:side].T

    def whiten(self, values: Matrix) -> Matrix:
        """L⁻¹ times a vector or a matrix."""
        found, held = values.astype(self._held.dtype, order="C"), self._held
        for block in self._blocks:
            done = slice(block.start)
            found[block] = held[block, block] @ (found[block] - held[block, done] @ found[done])
        return found

    def solve(self, values: Matrix) -> Matrix:
        """The covariance's inverse times a vector or a matrix."""
        found, held = self.whiten(values), self._held
        for block in reversed(self._blocks):
            done = slice(block.stop, None)
            found[block] = held[block, block].T @ (found[block] - held[done, block].T @ found[done])
        return found

    def inverse(self) -> Matrix:
        root = np.zeros_like(self._held)
        for block in self._blocks:
            done, own = slice(block.start), self._held[block, block]
            root[block, done] = -own @ self._held[block, done] @ root[done, done]
            root[block, block] = own
        return root.T @ root

    def _inverse_root(self, block: Matrix) -> Matrix:
        if len(block) > _NARROW:
            inner = Cholesky(block.copy())
            self.log_determinant += inner.log_determinant
            return inner.whiten(np.eye(len(block)))
        root = np.linalg.cholesky(block)
        self.log_determinant += 2 * float(np.log(root.diagonal(), dtype=np.float64).sum())
        return np.linalg.inv(root)
