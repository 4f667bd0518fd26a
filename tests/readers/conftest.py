import pytest

from indexer.readers.files import read


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes to a file, and gives its path."""

    def save(data, name="file"):
        (path := tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return path

    return save


@pytest.fixture
def read_file(saved):
    return lambda data, name="file": list(read([saved(data, name)]))
