"""No command replaces a file that is not its own kind of output."""

import os
from pathlib import Path

import pytest

EVOLVE = "whatwhere evolve --years 2 --population 8"
SURVEY = "whatwhere landscape --gene eta_ih=1 --networks 2 --epochs 2"
TRAIN = "whatwhere train --networks 2 --epochs 9"
RUN = "maze run F --epochs 1"
WRITERS = [
    ("maze make --out", "mazes.csv"),
    (f"{EVOLVE} --out", "years.txt"),
    (f"{EVOLVE} --out", "years.csv.gz"),
    (f"{SURVEY} --out", "points.csv"),
    (f"{EVOLVE} --plot", "years.png"),
    (f"{SURVEY} --plot", "points.svg"),
    (f"{TRAIN} --plot", "curves.pdf"),
    (f"{RUN} --plot", "walk.PNG"),
    (f"{EVOLVE} --save", "evolved.npz"),
    (f"{RUN} --save", "learner"),
]


@pytest.mark.parametrize(("line", "name"), WRITERS)
def test_only_an_output_of_the_same_kind_is_replaced(modulab, line, name):
    Path(name).write_text("111 010 010\n100 100 111\n")
    assert f"{name} holds something other than" in modulab(f"{line} {name}")
    assert Path(name).read_text() == "111 010 010\n100 100 111\n"
    Path(name).unlink()
    for _ in range(2):
        assert not modulab(f"{line} {name}").startswith("Error")
    assert sorted(os.listdir()) == ["F", name]


def test_one_kind_of_table_does_not_replace_another(modulab):
    modulab(f"{EVOLVE} --out years.csv")
    assert "holds something other" in modulab(f"{SURVEY} --out years.csv")
    assert "holds something other" in modulab(f"{EVOLVE} --out F")
    assert "Wrote" in modulab("maze make --out years.csv --force")


def test_a_link_stays_a_link_and_a_pipe_a_pipe(modulab):
    before = Path("F").read_bytes()
    os.symlink("F", "link")
    os.mkfifo("pipe")
    modulab("maze make --out link")
    assert Path("link").is_symlink() and Path("F").read_bytes() != before
    assert "not a plain file" in modulab("maze make --out pipe --force")
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{EVOLVE} --out evo.png", "is CSV"),
        (f"{SURVEY} --out t.yaml", "is CSV"),
        (f"{EVOLVE} --out .", "not a plain file"),
        (f"{TRAIN} --plot curves.csv", "must end in .png"),
        (f"{TRAIN} --save model.png", "name it .npz"),
        (f"{EVOLVE} --out both --save both", "named twice"),
    ],
)
def test_a_misnamed_output_is_refused(modulab, line, message):
    assert message in modulab(line)
    assert os.listdir() == ["F"]
