"""Exactly what changed is rerun."""

import shutil
import sys

import pytest

TRAINING = {"maze_trials", "lstm_trials", "evolutions", "drifts", "tunings", "landscapes"}


def trained(jobs):
    return {rule: count for rule, count in jobs.items() if rule in TRAINING}


def test_the_default_target_makes_everything_and_changes_no_tracked_file(project):
    for paper, count in [("portegys", 8), ("bullinaria", 7)]:
        made = {file.name for file in (project.figures / paper).iterdir()}
        assert made == {f"fig{n + 1}.{kind}" for n in range(count) for kind in ("png", "pdf")}
    assert (project.results / "report.html").exists()
    assert project.git("status", "--porcelain") == ""


def test_nothing_reruns_after_a_touch_or_a_visit_to_another_branch(project):
    assert "Nothing to be done" in project.snakemake()
    for name in project.git("ls-files", "-z").split("\0")[:-1]:
        (project.folder / name).touch()
    project.git("switch", "-c", "other")
    project.edit("src/modulab/simd/vector.py")
    project.git("commit", "-am", "Edit")
    assert project.would_run()
    project.git("switch", "main")
    assert "Nothing to be done" in project.snakemake()
    shutil.rmtree(project.folder / ".snakemake")
    assert "Nothing to be done" in project.snakemake()


def test_editing_a_plot_only_redraws_it(project):
    project.edit("src/modulab/plots/architectures.py", '"retina"', '"eye"')
    assert project.would_run() == {"figure": 2}
    before = project.contents()
    project.snakemake()
    changed = {file.stem for file, content in project.contents().items() if before[file] != content}
    assert changed == {"fig1", "fig2"}


def test_one_call_catches_up_after_shards_are_lost(project):
    project.edit("src/modulab/plots/maze_errors.py")
    for shard in project.folder.glob("results/shards/maze_trials/*.npz"):
        shard.unlink()
    for dataset in project.folder.glob("results/shards/maze_datasets/*.npz"):
        dataset.touch()
    figure = "figures/tiny run/supplementary/maze_errors.png"
    assert project.would_run(figure)["figure"] == 1


@pytest.mark.parametrize(
    ("file", "rules"),
    [
        ("src/modulab/mazes/learners/lstm_graph.py", {"lstm_trials"}),
        ("src/modulab/weka/kernel.py", {"maze_trials"}),
        ("src/modulab/simd/exponential.py", TRAINING - {"lstm_trials"}),
        ("src/modulab/whatwhere/operators.py", {"evolutions", "drifts", "landscapes"}),
    ],
)
def test_editing_code_retrains_what_imports_it(project, file, rules):
    project.edit(file)
    assert set(trained(project.would_run())) == rules


def test_editing_the_users_files_retrains_what_uses_them(project):
    project.edit("helper.py", "0", "1")
    assert project.would_run() == {"maze_trials": 1, "maze_table": 1, "figure": 7, "claims": 1}
    project.edit("helper.py", "1", "0")
    project.edit("my shapes.txt", "01 11", "10 11")
    assert set(trained(project.would_run())) == {"evolutions", "tunings", "landscapes"}


def test_an_edit_to_what_a_kernel_imports_is_compiled_afresh(project):
    code = "from modulab import WekaMLPClassifier as W; print(W().fit([[0], [1]], [0, 1]).coefs_)"
    before = project.run(sys.executable, "-c", code)
    project.edit("src/modulab/simd/exponential.py", "-1 / math.log(2)", "-2 / math.log(2)")
    assert project.run(sys.executable, "-c", code) != before


def test_a_setting_or_default_reruns_only_its_readers_even_without_metadata(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.edit("src/modulab/settings/mazes.py", "= 0.001", "= 0.002")
    project.edit("tiny.yaml", "grid: 3", "grid: 4")
    jobs = project.would_run()
    assert trained(jobs) == {"lstm_trials": 1, "landscapes": 6}
    assert (jobs["maze_table"], jobs["landscape_table"]) == (1, 6)


def test_a_new_version_of_a_library_reruns_what_uses_it(project):
    installed = project.folder / "src" / "tensorflow_cpu-99.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: tensorflow-cpu\nVersion: 99.0\n")
    assert trained(project.would_run()) == {"lstm_trials": 1}


def test_more_work_computes_only_what_is_new(project):
    more = project.would_run("--config", "mazes={sweeps: {length: [1, 2]}}")
    assert trained(more) == {"maze_trials": 2, "lstm_trials": 1}
    more = project.would_run("--config", "mazes={trials: 4}")
    assert trained(more) == {"maze_trials": 3, "lstm_trials": 1}
    more = project.would_run("post_sse", "--config", "whatwhere={runs: 4}")
    assert trained(more) == {"evolutions": 1, "landscapes": 1}


def test_bytes_do_not_depend_on_cores_order_or_batching(project):
    before = project.contents()
    wanted = [project.figures / "portegys/fig4.pdf", project.figures / "bullinaria/fig4.pdf"]
    wanted.append(project.results / "whatwhere/landscapes/post_ce.csv")
    for file in wanted:
        file.unlink()
    batching = ["mazes={trials_per_job: 1}", "whatwhere={runs_per_job: 1}"]
    targets = [str(file.relative_to(project.folder)) for file in wanted]
    output = project.snakemake(*targets, "--cores", "1", "--config", *batching)
    assert "rule lstm_trials" in output and "rule evolutions" in output
    assert project.contents() == before


def test_redraw_trains_nothing_even_after_a_kernel_edit(project):
    project.edit("src/modulab/simd/vector.py")
    assert set(project.would_run("redraw")) == {"figure", "claims"}


def test_prune_removes_only_the_shards_that_no_run_uses(project):
    prune = [sys.executable, "-c", "from modulab.cli.main import main; main()", "prune"]
    assert "Removed 0 shards" in project.run(*prune)
    project.edit("helper.py", "0", "1")
    project.would_run()
    assert "Removed 0 shards" in project.run(*prune)  # the present table was made from it
    project.snakemake("results/tiny run/mazes/trials.csv")
    assert "Removed 1 shards" in project.run(*prune)
    assert not trained(project.would_run("--forcerun", "maze_table", "landscape_table"))
