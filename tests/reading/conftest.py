import pytest

from folkmoot.evidence.reading import read_document


@pytest.fixture
def read(tmp_path):
    """Save text or bytes under a name, and read the file."""

    def save_and_read(content, name="notice.txt"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path)

    return save_and_read


@pytest.fixture
def passages(read):
    """The kind and the text of each passage."""
    return lambda *file: [(passage.kind, passage.text) for passage in read(*file).passages]
