from hypothesis import given, settings
from hypothesis import strategies as st

from folkmoot.models.local.windows import even_parts, overlapping_windows


@settings(derandomize=True)
@given(st.integers(0, 400), st.integers(1, 50), st.integers(0, 10))
def test_windows_answer_for_each_token_once_and_with_context(length, core, margin):
    tokens, size = range(length), core + 2 * margin
    windows = [(tokens[read], kept) for read, kept in overlapping_windows(length, size, margin)]
    assert [token for read, kept in windows for token in read[kept]] == list(tokens)
    for read, kept in windows:
        assert len(read) <= size
        assert read[0] <= max(0, read[kept][0] - margin)
        assert read[-1] >= min(length - 1, read[kept][-1] + margin)


@settings(derandomize=True)
@given(st.integers(0, 400), st.integers(1, 50))
def test_even_parts_lose_nothing(length, size):
    parts = even_parts(range(length), size)
    assert [token for part in parts for token in part] == list(range(length))
    assert max(map(len, parts)) <= min(size, min(map(len, parts)) + 1)
