import pytest
from click.testing import CliRunner
from hypothesis import settings

from eyeline.cli import main
from eyeline.site.building import build_site

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def site_files():
    return build_site()


@pytest.fixture
def cli():
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)
