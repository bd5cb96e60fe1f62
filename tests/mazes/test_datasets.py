import hashlib

import numpy as np
import pytest

from modulab.errors import InputError
from modulab.mazes import dataset_file
from modulab.mazes.dataset import ROOM_TYPES, generate
from modulab.mazes.scoring import score
from modulab.settings.mazes import MazeSettings

SMALL = MazeSettings(doors=3, length=4, context_mazes=4, independent_mazes=4)


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "maze_dataset.csv"
    dataset_file.write(generate(SMALL, 7), path)
    return path


@pytest.mark.parametrize(
    ("settings", "seed", "digest"),
    [
        (MazeSettings(), 4517, "f776106db1f92e9429ab249b6d4adf431f46a04cb4333690674fd21df163a44b"),
        (SMALL, 7, "00539a20f4447e1e85eace99ac785dee91e7c332fba1cb12408e7afc0de0eff1"),
    ],
)
def test_files_have_the_digests_of_the_authors(tmp_path, settings, seed, digest):
    dataset_file.write(generate(settings, seed), tmp_path / "mazes.csv")
    assert hashlib.sha256((tmp_path / "mazes.csv").read_bytes()).hexdigest() == digest


def test_the_published_file_loads(reference):
    dataset = dataset_file.read(reference / "maze" / "published_dataset_crlf.csv")
    assert dataset.train.inputs.shape == (43, 7, 27)
    assert dataset.test.targets.shape == (30, 7, 4)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";"),
        lambda text: text.replace(",", "\t"),
        lambda text: text.replace(",", ", ").replace("\n", ",,\n,,\n\n"),
        lambda text: text.replace("19,", "1.9E+01,"),
        lambda text: "2021 mazes, 3 doors\n" + text,
    ],
)
def test_a_resaved_file_reads_the_same(file, resave):
    file.write_bytes(resave(file.read_text()).encode())
    np.testing.assert_equal(dataset_file.read(file), generate(SMALL, 7))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda lines: [], "line 1: the file ends before its training inputs"),
        (lambda lines: lines[:7], "line 8: the file ends before its test targets"),
        (lambda lines: [*lines[:5], lines[5][:99]], "line 6: the test inputs have 50 values"),
        (lambda lines: ["19,7", *lines[1:]], "line 1: the training inputs need a shape"),
        (lambda lines: [*lines[:2], "7,19,4", *lines[3:]], "line 3: .* should have the shape"),
        (lambda lines: [*lines[:7], "0" + lines[7][1:]], "line 8: .* step 1 is not one-hot"),
        (lambda lines: [*lines[:7], "2" + lines[7][1:]], "line 8: value 1 is '2'"),
        (lambda lines: [*lines, "1"], "line 9: "),
    ],
)
def test_damage_is_reported_with_its_line(file, damage, message):
    file.write_text("\n".join(damage(file.read_text().splitlines())))
    with pytest.raises(InputError, match=f"maze_dataset.csv, {message}"):
        dataset_file.read(file)


def test_errors_are_counted_by_room_type():
    train = generate(SMALL, 7).train
    assert [ROOM_TYPES[i] for i in train.room_types[0, :3]] == ["begin", "end", "blank"]
    responses = train.responses.copy()
    responses[0, 2] = responses[3, 1] = 3
    scores = score(train, responses)
    assert (scores["correct"], scores["correct_without_blanks"], scores["total"]) == (17, 18, 19)
    assert [scores[f"{room}_errors"] for room in ROOM_TYPES] == [0, 1, 0, 0, 1]


def test_the_variants_of_the_training_set():
    waiting = generate(SMALL.model_copy(update={"wait_in_blank_rooms": True}), 7).train
    assert set(waiting.responses[waiting.room_types == 4]) == {3}
    shifted = generate(SMALL.model_copy(update={"shift_independent_mazes": True}), 7)
    np.testing.assert_equal(shifted.train.inputs[-4:, 1:-1], shifted.test.inputs[:4, 1:-1])
