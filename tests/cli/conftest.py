import json
import sys

import pytest

from modulab.cli.main import main

SMALL = "maze make --doors 3 --length 4 --context-mazes 4 --independent-mazes 4 --seed 7 --out F"


@pytest.fixture
def modulab(tmp_path, monkeypatch, capsys):
    """Run a command in a folder with the data set F. Return its output, or else its error."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["modulab", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        output = capsys.readouterr().out
        return stopped.value.code or (json.loads(output) if "--json" in line else output)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    run(SMALL)
    return run
