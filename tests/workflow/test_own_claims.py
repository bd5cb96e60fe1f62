"""Claims in the settings: as targets, on their own page, and in a published run."""

import shutil
import subprocess
import sys

import pytest
import yaml

from modulab.files.tables import load

PUBLISH = """
from pathlib import Path
from modulab.project import checks, publishing
publishing.publish(checks.checked(Path(), [], {}), ["all"])
"""
SIZES = {"study": "whatwhere", "set": {"runs": 6, "runs_per_job": 6}}
SIZES["vary"] = {"evolution.population": [6, 10, 12]}
CLAIM = {
    "statement": "=More is <b>better</b>",
    "experiment": "sizes",
    "measure": "momentum",
    "higher": {"evolution.population": 10},
    "than": {"evolution.population": 6},
    "least": 0.05,
}
OWN = {"experiments": {"sizes": SIZES}, "claims": {"007": CLAIM}}


def test_a_claim_runs_only_what_it_compares_and_the_page_needs_nothing_of_the_papers(project):
    fresh = OWN | {"run": "fresh", "whatwhere": {"seed": 100}, "mazes": {"seed": 1}}
    results = project.folder / "results/fresh"
    misspelt = fresh | {"claims": {"007": CLAIM | {"measure": "momentun"}}}
    assert "no numeric column 'momentun'" in project.snakemake("007", succeeds=False, **misspelt)

    assert project.would_train("007", **fresh) == {"evolutions": 2}
    printed = project.snakemake("007", **fresh)
    (claim,) = load(results / "claims/007.csv").itertuples()
    assert f"007 (experiment sizes): =More is <b>better</b>\nVerdict: {claim.verdict}" in printed

    assert project.would_train("experiments", **fresh) == {"evolutions": 1}
    project.snakemake("experiments", **fresh)
    assert "=More is &lt;b&gt;better" in (results / "experiments.html").read_text()
    assert not (results / "claims.csv").exists()
    assert "Nothing to be done" in project.snakemake("experiments", **fresh)


def test_an_experiment_is_published_with_its_claims(project):
    def declare(claims):
        added = {"experiments": {"sizes": SIZES | {"under": "beyond"}}, "claims": claims}
        (project.folder / "config/beyond/sizes.yaml").write_text(yaml.safe_dump(added))

    shutil.copy(project.folder / "tiny.yaml", project.folder / "config/config.yaml")
    project.run(sys.executable, "-c", PUBLISH)
    published = project.folder / "results/published"
    papers = (published / "claims.csv").read_bytes()
    declare({"more": CLAIM})
    project.snakemake("sizes")
    project.modulab("publish", "sizes")

    assert load(published / "claims/more.csv").verdict[0]
    assert (published / "claims.csv").read_bytes() == papers
    assert "the same plan" in project.modulab("publish", "--check")
    project.snakemake("redraw")
    assert 'id="claim-more"' in (project.folder / "results/redrawn/report.html").read_text()

    declare({"other": CLAIM | {"least": 0.5}})
    with pytest.raises(subprocess.CalledProcessError) as refused:
        project.modulab("publish", "--check")
    assert "the claim more is not as in the published run" in refused.value.stderr
    project.snakemake("sizes")
    project.modulab("publish", "sizes")
    assert [file.name for file in published.glob("claims/*.csv")] == ["other.csv"]
    assert "the same plan" in project.modulab("publish", "--check")
