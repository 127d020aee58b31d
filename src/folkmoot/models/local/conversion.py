"""Turn one layer of a checkpoint into an ONNX graph that multiplies in integers."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from folkmoot.models.local.checkpoints import Checkpoint
from folkmoot.models.local.onnx_file import constant, model, node, port
from folkmoot.models.local.tensors import Floats, Tensors, normalize_layer, project

# A few huge activations would set the scale of a row and erase the rest. Turning each block of
# inputs by a Hadamard matrix, and the weights to match, spreads them out first.
_BLOCK = 32
_SIGNS = (-1.0) ** np.bitwise_count(np.bitwise_and.outer(range(_BLOCK), range(_BLOCK)))
_TURN = (_SIGNS / _BLOCK**0.5).astype(np.float32)
# Seven bits: with more, sums of two products overflow in AVX2's 16-bit lanes.
_WEIGHT_LEVELS = 63
_TINY = np.array(1e-12, np.float32)
_RUNTIME = "com.microsoft"


def convert_layer(checkpoint: Checkpoint, tensors: Tensors, number: int) -> bytes:
    """A graph from `states` (tokens by width) to `next`, for one text with no padding."""
    layer = _Layer(checkpoint, tensors, number)
    attended = layer.close_block("attention.output", layer.attend("states"), "states")
    widened = layer.add("Gelu", layer.dense("intermediate.dense", attended))
    return layer.serialize(layer.close_block("output", widened, attended))


class _Layer:
    def __init__(self, checkpoint: Checkpoint, tensors: Tensors, number: int) -> None:
        self._checkpoint = checkpoint
        self._tensors = tensors
        self._prefix = f"{checkpoint.prefix}encoder.layer.{number}."
        self._nodes: list[bytes] = []
        self._constants: list[bytes] = []
        self._levelled: dict[str, tuple[str, str]] = {}
        self._width = len(self._parameters("output.dense")[1])
        self._head_width = self._width // checkpoint.heads

    def add(self, operator: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"value{len(self._nodes)}"
        self._nodes.append(node(operator, names, output, **attributes))
        return output

    def _level(self, rows: str, width: int) -> tuple[str, str]:
        """Rows that are fit to be rounded to 8 bits, and the scale that each has lost."""
        blocks = self.add("Reshape", rows, np.array([-1, _BLOCK], np.int64))
        turned = self.add("MatMul", blocks, _TURN)
        turned = self.add("Reshape", turned, np.array([-1, width], np.int64))
        peaks = self.add("ReduceMax", self.add("Abs", turned), np.array([1], np.int64))
        peaks = self.add("Add", peaks, _TINY)
        return self.add("Div", turned, peaks), peaks

    def dense(self, name: str, rows: str) -> str:
        weight, bias = self._parameters(name)
        if rows not in self._levelled:
            self._levelled[rows] = self._level(rows, weight.shape[1])
        levelled, peaks = self._levelled[rows]
        turned = np.einsum("bi,oi->bo", weight.reshape(-1, _BLOCK), _TURN).reshape(weight.shape)
        scales = (np.abs(turned).max(axis=1) + _TINY) / _WEIGHT_LEVELS
        levels = np.rint(turned.T / scales).astype(np.int8)
        product = self.add("DynamicQuantizeMatMul", levelled, levels, scales, domain=_RUNTIME)
        return self.add("Add", self.add("Mul", product, peaks), bias)

    def close_block(self, name: str, rows: str, residual: str) -> str:
        total = self.add("Add", self.dense(f"{name}.dense", rows), residual)
        weight, bias = self._parameters(f"{name}.LayerNorm")
        return self.add("LayerNormalization", total, weight, bias, epsilon=self._checkpoint.epsilon)

    def attend(self, rows: str) -> str:
        relative = self._checkpoint.relative_positions
        suffix = "_proj" if relative else ""
        query, key, value = (
            self._by_head(self.dense(f"attention.self.{part}{suffix}", rows))
            for part in ("query", "key", "value")
        )
        scores = self.add("MatMul", query, self._flip(key))
        if relative:
            to_position = self._position_scores(query, "key_proj", "buckets")
            from_position = self._position_scores(key, "query_proj", "buckets_flipped")
            scores = self.add("Sum", scores, to_position, self._flip(from_position))
        scale = np.array((self._head_width * (3 if relative else 1)) ** -0.5, np.float32)
        mixed = self.add("MatMul", self.add("Softmax", self.add("Mul", scores, scale)), value)
        by_token = self.add("Transpose", mixed, perm=[1, 0, 2])
        return self.add("Reshape", by_token, np.array([-1, self._width], np.int64))

    def serialize(self, result: str) -> bytes:
        self._nodes.append(node("Identity", [result], "next"))
        inputs = [port("states", "float32", ["tokens", self._width])]
        if self._checkpoint.relative_positions:
            square: list[int | str] = [self._checkpoint.heads, "tokens", "tokens"]
            inputs += [port(name, "int32", square) for name in ("buckets", "buckets_flipped")]
            inputs += [port(name, "int64", [1]) for name in ("first_bucket", "end_bucket")]
        output = port("next", "float32", ["tokens", self._width])
        return model("layer", self._nodes, self._constants, inputs, output, {"": 20, _RUNTIME: 1})

    def _position_scores(self, content: str, projection: str, buckets: str) -> str:
        """Content against relative positions, whose projection is the same for every text."""
        encoder = f"{self._checkpoint.prefix}encoder."
        positions = normalize_layer(
            self._tensors[encoder + "rel_embeddings.weight"],
            self._tensors[encoder + "LayerNorm.weight"],
            self._tensors[encoder + "LayerNorm.bias"],
            self._checkpoint.epsilon,
        )
        projected = project(positions, *self._parameters(f"attention.self.{projection}"))
        table = projected.reshape(len(positions), -1, self._head_width).transpose(1, 2, 0)
        in_reach = self.add("Slice", table, "first_bucket", "end_bucket", np.array([2], np.int64))
        return self.add("GatherElements", self.add("MatMul", content, in_reach), buckets, axis=2)

    def _by_head(self, rows: str) -> str:
        shape = np.array([-1, self._checkpoint.heads, self._head_width], np.int64)
        return self.add("Transpose", self.add("Reshape", rows, shape), perm=[1, 0, 2])

    def _flip(self, by_head: str) -> str:
        return self.add("Transpose", by_head, perm=[0, 2, 1])

    def _parameters(self, name: str) -> tuple[Floats, Floats]:
        path = self._prefix + name
        return self._tensors[f"{path}.weight"], self._tensors[f"{path}.bias"]

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(constant(name, values))
        return name
