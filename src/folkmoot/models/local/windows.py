"""Cut a long run of tokens into windows that a model can read."""

from collections.abc import Sequence


def overlapping_windows(length: int, size: int, margin: int) -> list[tuple[slice, slice]]:
    """For each window: what it reads, and the part of that for which it answers.

    The answering parts tile the whole, each with `margin` tokens of context where there are any.
    """
    windows = []
    answered = 0
    while answered < length:
        start = max(0, min(answered - margin, length - size))
        end = min(length, start + size)
        reach = end if end == length else end - margin
        windows.append((slice(start, end), slice(answered - start, reach - start)))
        answered = reach
    return windows


def even_parts(tokens: Sequence[int], size: int) -> list[Sequence[int]]:
    """The fewest parts of at most `size` tokens, about equally long. Never none."""
    count = max(1, -(-len(tokens) // size))
    return [tokens[len(tokens) * n // count : len(tokens) * (n + 1) // count] for n in range(count)]
