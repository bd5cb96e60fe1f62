"""The control for B8, in examples/."""

import runpy
from pathlib import Path

from modulab.project.checks import checked
from modulab.whatwhere.measures.tuning import tuned

ROOT = Path(__file__).parents[2]


def test_the_edge_starts_at_the_corner_that_the_workflow_tunes(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    small = tmp_path / "small.yaml"
    small.write_text(
        "whatwhere:\n"
        "  sigmoid_prime_offset: 0.05  # so that a short search finds rates that learn\n"
        "  tuning: {generations: 4, candidates: 16, tries: 1, networks: 20}\n"
    )
    edge = runpy.run_path("examples/retuned_edge.py")["bottom_edge"]([small], seeds=[1])

    point = checked(ROOT, [small], {}).points["post_sse"]
    corner = tuned(point.trained, ["bottom left"], point.tuning, point.landscape_cap, seed=1)
    assert edge.loc[1, 0] == corner["networks"]["epochs"].mean() < point.landscape_cap
    assert edge.loc[1].nunique() > 1
