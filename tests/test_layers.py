"""The rules of docs/architecture.md about what may import what."""

import pytest

from modulab.jobs.digests import dependencies
from modulab.jobs.sources import PACKAGE, read_source


@pytest.mark.parametrize(
    ("files", "forbidden"),
    [
        ("mazes/**/*.py", ["modulab.whatwhere", "snakemake"]),
        ("whatwhere/**/*.py", ["modulab.mazes", "tensorflow", "snakemake"]),
        ("evidence/*.py", ["modulab.mazes", "modulab.whatwhere"]),
        ("*/plots/*.py", ["numba", "tensorflow"]),
        ("plan/*.py", ["numba", "tensorflow", "pandas", "snakemake", "modulab.project"]),
        ("report/*.py", ["numba", "tensorflow"]),
        ("mazes/learners/morphognosis.py", ["tensorflow"]),
    ],
)
def test_a_layer_keeps_to_its_imports(files, forbidden):
    modules = [
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts)
        for file in PACKAGE.glob(files)
    ]
    sources, libraries = dependencies(modules)
    assert modules and not [
        name for name in [*sources, *libraries] if name.startswith(tuple(forbidden))
    ]


@pytest.mark.parametrize(("layer", "below"), [("files", []), ("settings", ["files"])])
def test_the_lowest_layers_import_nothing_above_them(layer, below):
    imported = set()
    for file in PACKAGE.glob(f"{layer}/*.py"):
        names = read_source(f"modulab.{layer}.{file.stem}", file).imports
        imported |= {name.split(".")[1] for name in names if name.startswith("modulab.")}
    assert imported == {layer, "errors", *below}
