import pytest

from support.plugins import importing_from, square_grid_folder


@pytest.fixture
def square_grid(tmp_path_factory, tmp_path):
    """The example is installed, and so is whatever the test puts in the folder that this gives."""
    (folder := tmp_path / "installed").mkdir()
    with importing_from(square_grid_folder(tmp_path_factory), folder):
        yield folder
