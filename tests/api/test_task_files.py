import io

import numpy as np
import pandas as pd
import pytest

from modulab.api.tasks import task_from
from modulab.errors import InputError
from modulab.settings.goals import shaped_like
from modulab.settings.task import FOR_SPARSE, FOR_THE_PAPERS, Task
from modulab.settings.task_file import read_task

CLEAN = "input.a,input.b,both.x,either.x,either.y\n0,1,0,1,0\n1,1,1,1,1\n"
TASK = Task(names=("both", "either"), inputs=("01", "11"), targets=(("0", "1"), ("10", "11")))
TABLE = pd.read_csv(io.StringIO(CLEAN))


def by_numpy(header, **options):
    np.savetxt(text := io.StringIO(), TABLE, header=header, **options)
    return text.getvalue()


def read(tmp_path, text, limits=FOR_THE_PAPERS):
    (tmp_path / "task.csv").write_bytes(text.encode())
    return read_task(str(tmp_path / "task.csv"), limits)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";").replace(";1", ";1,0"),
        CLEAN.replace(",", "\t").upper(),
        CLEAN.replace(",", "  "),
        "My input. Two tasks\n\n" + CLEAN.replace("\n", ",,\n,,,,\n"),
        CLEAN.replace("0", "FALSE").replace("1", '"1.0"'),
        "both.x,either.x,input.a,either.y,input.b\n0,1,0,0,1\n1,1,1,1,1",
        TABLE.to_csv(),
        TABLE.set_axis(["first", "second"]).to_csv(sep="\t"),
        TABLE.set_axis(pd.MultiIndex.from_product([["a"], [5, 9]])).to_csv(),
        pd.read_csv(io.StringIO(TABLE.to_csv())).to_csv(),
        by_numpy(",".join(TABLE), delimiter=","),
        by_numpy(",".join(TABLE), footer="The end"),
        by_numpy("Has input.*, both.* and either.*\n" + " ".join(TABLE), delimiter=",", fmt="%d"),
        "# Has input.*, both.* and either.*\n" + CLEAN + "#####\n# 0,0,0,0,0\n",
    ],
)
def test_a_task_file_as_people_save_it(tmp_path, text):
    assert read(tmp_path, text) == TASK


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN + "0,0,2,0,0", "line 4: both.x is '2', not 0 or 1; the network `sparse` takes"),
        (CLEAN + "0,0,,0,0", "line 4: both.x is ''"),
        (CLEAN + "# a note\n#N/A,0,0,0,0", "line 5: input.a is '#N/A'"),
        (CLEAN + "#N/A,#N/A,#N/A,#N/A,#N/A", "line 4: input.a is '#N/A'"),
        (CLEAN + "#DIV/0!,,,,", "line 4: input.a is '#DIV/0!'"),
        (CLEAN + "###,###,###,###,###", "line 4: input.a is '###'"),
        (",input.b,both.x,either.x\n0,0,0,0\n1,1,1,1\n0,1,0,1", "line 1: column 1 is named ''"),
        (CLEAN + "0,0,0,0", "line 4: there are 4 cells"),
        (CLEAN + "\n0,1,1,1,0", "line 5 contradicts line 2"),
        (CLEAN.replace("either.y", "third.y"), "line 1: .* not input, both, either, third"),
        (CLEAN.replace("both.x", "both"), "line 1: column 3 is named 'both'"),
        (CLEAN.replace("both", "epochs"), "line 1: 'epochs' is the name of one of our columns"),
        (CLEAN + "0,1,0,1,0\n" * 5000, "line 4098: the limit is 4,096 patterns"),
        ("0,1,0\n1,0,1", "no line has headings"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=f"task.csv: {message}"):
        read(tmp_path, text)


def test_a_table_that_was_read_back_with_its_index_is_the_same_task():
    assert task_from(pd.read_csv(io.StringIO(TABLE.to_csv()))) == TASK


def test_the_retina_has_kashtan_and_alons_objects():
    task = read_task("config/beyond/retina.csv")
    assert len(set(task.inputs)) == 256
    for pixels, *answers in zip(task.inputs, *task.targets, strict=True):
        for answer, (outer, inner) in zip(answers, [(0, 1), (3, 2)], strict=True):
            lit, inside = (pixels[outer::4] + pixels[inner::4]).count("1"), "1" in pixels[inner::4]
            assert int(answer) == (lit >= 3 or (lit > 0 and not inside))


MEASURED = "input.x,input.y,kind.name,odd.x\n0.5,-2,oak,1\n1e3,3.0,10,0\n0.5,-2,9.0,1\n"
AS_READ = Task(
    names=("kind", "odd"),
    inputs=("0.5 -2", "1000 3", "0.5 -2"),
    targets=(("001", "010", "100"), ("1", "0", "1")),
    has_real_inputs=True,
    labels=(("9", "10", "oak"), ()),
)


@pytest.mark.parametrize(
    "text",
    [
        MEASURED,
        MEASURED.replace(",", ";").replace("0.5", "0,5").replace(".0", ",0"),
        MEASURED.replace(",", " , "),
        MEASURED.replace(",", ";").replace("oak", "\uff4fak"),
        pd.read_csv(io.StringIO(MEASURED)).to_csv(sep="\t"),
    ],
)
def test_real_inputs_and_labels_as_people_save_them(tmp_path, text):
    assert read(tmp_path, text, FOR_SPARSE) == AS_READ


def test_one_input_and_one_task_are_enough_for_the_sparse_network(tmp_path):
    task = read(tmp_path, "My input. One task.\ninput.x,big.y\n0.1,0\n0.9,1\n", FOR_SPARSE)
    assert (task.inputs, task.targets) == (("0.1", "0.9"), (("0", "1"),))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MEASURED + "inf,0,oak,1", "line 5: input.x is 'inf', not a finite number"),
        (MEASURED + '"1,000",0,oak,1', "line 5: input.x is '1,000', not a finite number"),
        (MEASURED + "1,0,Oak,1", "line 5: kind.name is 'Oak', not 'oak' as before"),
        ("input.x;big.y\n0,5;0\n1.200;1", "line 3: input.x is '1.200', not a finite number"),
        (MEASURED + "1,0,NA,1", "line 5: kind.name is 'NA', not a label"),
        (MEASURED + "1,0,oak,", "line 5: odd.x is '', not a label"),
        (MEASURED.replace("input.x", ""), "line 1: column 1 is named ''"),
        ("input.x,kind.y\n1,oak\n2,oak", "line 1: a column needs 2 to 256 different labels"),
        (CLEAN + "0,0,0,2,0", "line 4: either.x is '2', not 0 or 1$"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_in_measured_data_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=f"task.csv: {message}"):
        read(tmp_path, text, FOR_SPARSE)


def test_tasks_in_turn_are_matched_by_name_where_they_can_be(tmp_path):
    swapped = read(tmp_path, TABLE[TABLE.columns[[0, 1, 3, 4, 2]]].to_csv())
    assert swapped.names == ("either", "both") and shaped_like(TASK, swapped, "") == TASK
