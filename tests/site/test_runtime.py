import pytest

from eyeline.site import runtime
from support.servers import serving

TARBALL = f"pyodide/-/{runtime.PYODIDE.name}"


@pytest.fixture(scope="module")
def real():
    return {download.name: runtime.fetch(download, print) for download in (runtime.PYODIDE, runtime.MICROPIP)}


@pytest.fixture
def mirror(real, tmp_path, monkeypatch):
    """A registry of our own, and an empty cache."""
    wheel = runtime.MICROPIP.name
    files = {
        TARBALL: real[runtime.PYODIDE.name],
        "simple/micropip/index.html": f'<a href="../../files/{wheel}#sha256=0">{wheel}</a>'.encode(),
        f"files/{wheel}": real[wheel],
    }
    with serving(files) as server:
        monkeypatch.setenv("EYELINE_NPM_REGISTRY", server.url)
        monkeypatch.setenv("PIP_INDEX_URL", server.url + "simple/")
        monkeypatch.setenv("EYELINE_CACHE", str(tmp_path / "cache"))
        yield files


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda files: files.pop(TARBALL), "Could not download pyodide"),
        (lambda files: files.update({TARBALL: files[TARBALL][:1000]}), "corrupt (only 1000 of"),
        (lambda files: files.update({TARBALL: files[TARBALL][::-1]}), "corrupt (wrong SHA-256)"),
    ],
)
def test_a_bad_download_leaves_no_site_and_no_cache(cli, mirror, tmp_path, spoil, message):
    spoil(mirror)
    result = cli("build", "--out", tmp_path / "site")
    assert result.exit_code == 2
    assert message in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_a_second_build_needs_no_network(mirror):
    said = []
    first = runtime.runtime_files(said.append)
    mirror.clear()
    assert (runtime.runtime_files(said.append), "".join(said).count("Downloading")) == (first, 2)


def test_a_damaged_cache_is_mended(mirror, real, tmp_path):
    cached = tmp_path / "cache" / runtime.MICROPIP.name
    cached.parent.mkdir()
    cached.write_bytes(b"half")
    assert runtime.fetch(runtime.MICROPIP, print) == cached.read_bytes() == real[cached.name]
