import pytest


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Puts text or bytes in a file whose name says nothing of its format, and gives that name."""
    path = tmp_path_factory.mktemp("files") / "file.txt"

    def save(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return str(path)

    return save
