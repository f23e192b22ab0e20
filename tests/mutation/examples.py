"""The reference's examples, as tests. In the suite it is the site's build that checks them."""

import pytest

import eyeline
from support import ROOT


@pytest.mark.parametrize("path", sorted(ROOT.glob("web/systems/*/??-*.toml")), ids=lambda path: path.stem)
def test_example_holds(path):
    assert [problem for verdict in eyeline.load(path).play() for problem in verdict.problems] == []
