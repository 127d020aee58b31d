"""A checkpoint, loaded: text to tokens, and tokens to states."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from filelock import FileLock
from numpy.typing import NDArray
from platformdirs import user_cache_path
from tokenizers import CompiledTokenizer, Tokenizer, models, normalizers, pre_tokenizers

from folkmoot.core.errors import ModelError
from folkmoot.core.files import write_whole
from folkmoot.core.progress import Progress
from folkmoot.models.local.checkpoints import CONVERSION_VERSION, WEIGHTS, Checkpoint
from folkmoot.models.local.tensors import Floats, Tensors, normalize_layer
from folkmoot.models.local.windows import overlapping_windows

_READING_WINDOW = 256
_READING_MARGIN = 24
_MOST_TOKENS = 512
_EXACT_DISTANCES = 128


class Encoder:
    """Runs one text at a time on one thread, so no answer depends on its neighbours.

    Each layer is a graph of its own: a caller may stop early, and converting needs little memory.
    Threads may share an encoder.
    """

    def __init__(self, checkpoint: Checkpoint, source: Path, progress: Progress) -> None:
        self._checkpoint = checkpoint
        try:
            self.tensors = Tensors(source / WEIGHTS)
            self._tokenizer = _load_tokenizer(source)
        except (OSError, ValueError) as error:
            raise ModelError(
                f"The model in {source} cannot be read ({error}). Delete that folder, then "
                "download or export it again."
            ) from error
        self._layers = _load_layers(checkpoint, self.tensors, progress)
        embeddings = f"{checkpoint.prefix}embeddings."
        self._words = embeddings + "word_embeddings.weight"
        self._gain = self.tensors[embeddings + "LayerNorm.weight"]
        self._shift = self.tensors[embeddings + "LayerNorm.bias"]
        if not checkpoint.relative_positions:
            self._positions = self.tensors[embeddings + "position_embeddings.weight"]
            self._positions += self.tensors[embeddings + "token_type_embeddings.weight"][0]

    def tokenize(self, text: str) -> list[int]:
        """A text that spells a control token, such as `[SEP]`, stays text."""
        return self._tokenizer.encode(
            text,
            add_special_tokens=False,
            encode_special_tokens=True,
            padding=None,
            truncation=None,
        ).ids

    def spell(self, token: int) -> str:
        return self._tokenizer.id_to_token(token) or ""

    def encode(self, *segments: Sequence[int]) -> Floats:
        """The last layer's states: one row opens, and one closes each segment."""
        *_, states = self.encode_by_layer(*segments)
        return states

    def read_whole(self, tokens: Sequence[int], depth: int | None = None) -> Floats:
        """A state for each token, after `depth` layers, however many tokens there are."""
        parts = [np.empty((0, len(self._gain)), np.float32)]
        for read, kept in overlapping_windows(len(tokens), _READING_WINDOW, _READING_MARGIN):
            *_, states = islice(self.encode_by_layer(tokens[read]), depth)
            parts.append(states[1:-1][kept])
        return np.concatenate(parts)

    def encode_by_layer(self, *segments: Sequence[int]) -> Iterator[Floats]:
        opening, closing = self._checkpoint.frame
        tokens = [opening]
        for segment in segments:
            tokens += [*segment, closing]
        states = self.tensors.rows(self._words, tokens)
        positions = {}
        if self._checkpoint.relative_positions:
            positions = _relative_positions(len(tokens), self._checkpoint.heads)
        else:
            states += self._positions[: len(tokens)]
        states = normalize_layer(states, self._gain, self._shift, self._checkpoint.epsilon)
        for layer in self._layers:
            (states,) = layer.run(None, {"states": states, **positions})
            yield states


def _relative_positions(tokens: int, heads: int) -> dict[str, NDArray[Any]]:
    """DeBERTa's buckets: exact for near tokens, logarithmic for far ones."""
    exact = _EXACT_DISTANCES
    offsets = np.subtract.outer(np.arange(tokens), np.arange(tokens))
    growth = np.log(np.maximum(np.abs(offsets), exact) / exact) / np.log((_MOST_TOKENS - 1) / exact)
    far = np.sign(offsets) * (np.ceil(growth * (exact - 1)) + exact)
    buckets = np.where(np.abs(offsets) <= exact, offsets, far).astype(np.int32) + 2 * exact
    first = buckets.min()
    return {
        "buckets": np.tile(buckets - first, (heads, 1, 1)),
        "buckets_flipped": np.tile(buckets.T - first, (heads, 1, 1)),
        "first_bucket": np.array([first], np.int64),
        "end_bucket": np.array([buckets.max() + 1], np.int64),
    }


def _load_tokenizer(source: Path) -> CompiledTokenizer:
    if (source / "tokenizer.json").exists():
        return Tokenizer.from_file(source / "tokenizer.json").compile()
    tokenizer = Tokenizer(models.WordPiece(source / "vocab.txt"))
    tokenizer.normalizer = normalizers.BertNormalizer(lowercase=False)
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    return tokenizer.compile()


def _load_layers(checkpoint: Checkpoint, tensors: Tensors, progress: Progress) -> list[Any]:
    version = f"{checkpoint.name}-{checkpoint.revision[:12]}-v{CONVERSION_VERSION}"
    folder = user_cache_path("folkmoot") / "models" / version
    layers = []
    for number in range(checkpoint.layers):
        path = folder / f"layer{number:02}.onnx"
        try:
            layers.append(_open_session(path))
        except Exception:  # Absent or damaged; the runtime's errors share no narrower base.
            _write_layer(checkpoint, tensors, number, path)
            layers.append(_open_session(path))
            progress.advance(f"Preparing {checkpoint.name}", number + 1, checkpoint.layers)
    return layers


def _write_layer(checkpoint: Checkpoint, tensors: Tensors, number: int, path: Path) -> None:
    from folkmoot.models.local.conversion import convert_layer

    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name("lock")):
            for abandoned in path.parent.glob(".*.partial"):
                abandoned.unlink()
            write_whole(path, convert_layer(checkpoint, tensors, number))
    except OSError as error:
        raise ModelError(
            f"The converted model cannot be written to {path.parent} ({error.strerror}). Free "
            "300 MB there, or set XDG_CACHE_HOME to a writable folder."
        ) from error


def _open_session(path: Path) -> Any:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # Each layer would keep the memory of its longest text.
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
