"""Exactly what changed is rerun."""

import re
import shutil
import sys

import pytest

TABLE = "results/tiny run/mazes/trials.csv"
WHAT_WHERE = {"evolutions", "drifts", "tunings", "landscapes"}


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
    project.add_code("src/modulab/simd/vector.py")
    project.git("commit", "-am", "Edit")
    assert project.would_run()
    project.git("switch", "main")
    assert "Nothing to be done" in project.snakemake()
    shutil.rmtree(project.folder / ".snakemake")
    assert "table.claims" in project.would_run() and not project.would_train()


def test_editing_a_plot_only_redraws_it(project):
    project.edit("src/modulab/whatwhere/plots/diagrams.py", '"retina"', '"eye"')
    assert project.would_run() == {"figure.basic_network": 1, "figure.gated_network": 1}
    before = project.contents()
    project.snakemake()
    changed = {file.stem for file, content in project.contents().items() if before[file] != content}
    assert changed == {"fig1", "fig2"}


def test_one_call_catches_up_after_shards_are_lost(project):
    before = project.contents()
    project.add_code("src/modulab/mazes/tables.py")
    for shard in project.folder.glob("results/shards/maze_trials/*.npz"):
        shard.unlink()
    figure = "figures/tiny run/supplementary/maze_errors.png"
    assert "figure.errors_by_room" in project.jobs_in(project.snakemake(figure))
    assert project.contents() == before and not project.would_run(figure)


@pytest.mark.parametrize(
    ("file", "rules", "maze_jobs"),
    [
        ("mazes/learners/lstm_graph.py", {"maze_trials"}, 1),
        ("weka/kernel.py", {"maze_trials"}, 2),
        ("simd/exponential.py", {"maze_trials", *WHAT_WHERE}, 2),
        ("whatwhere/evolution/operators.py", WHAT_WHERE - {"tunings"}, None),
    ],
)
def test_editing_code_retrains_what_imports_it(project, file, rules, maze_jobs):
    project.add_code(f"src/modulab/{file}")
    jobs = project.would_train()
    assert (set(jobs), jobs.get("maze_trials")) == (rules, maze_jobs)


def test_prose_in_every_source_file_reruns_nothing(project):
    project.add_prose_everywhere()
    assert "Reworded" in (project.folder / "src/modulab/whatwhere/evolution/years.py").read_text()
    assert "Nothing to be done" in project.snakemake("-n")


def test_editing_the_plumbing_retrains_nothing(project):
    package = project.folder / "src/modulab"
    files = [
        file
        for part in ("jobs", "plan", "project", "settings")
        for file in package.glob(f"{part}/*.py")
        if file.name != "window.py"
    ]
    for file in [*files, package / "simd/cache.py", *project.folder.glob("workflow/rules/*")]:
        project.add_code(file)
    assert not project.would_train()


def test_editing_the_users_files_retrains_what_uses_them(project):
    project.edit("helper.py", "0", "1")
    jobs = project.would_run()
    assert [jobs[r] for r in ("simulate.maze_trials", "table.maze_sweeps", "table.claims")] == [
        1
    ] * 3
    project.edit("helper.py", "1", "0")
    project.edit("my shapes.txt", "01 11", "10 11")
    assert set(project.would_train()) == WHAT_WHERE - {"drifts"}


def test_an_edit_to_what_a_kernel_imports_is_compiled_afresh(project):
    code = "from modulab import WekaMLPClassifier as W; print(W().fit([[0], [1]], [0, 1]).coefs_)"
    before = project.run(sys.executable, "-c", code)
    project.edit("src/modulab/simd/exponential.py", "-1 / math.log(2)", "-2 / math.log(2)")
    assert project.run(sys.executable, "-c", code) != before


def test_a_setting_or_default_reruns_only_its_readers_even_without_metadata(project):
    shutil.rmtree(project.folder / ".snakemake")
    project.edit("src/modulab/settings/mazes.py", "= 0.001", "= 0.002")
    project.edit("tiny.yaml", "grid: 3", "grid: 4")
    assert project.would_train("paper_figures") == {"maze_trials": 1, "landscapes": 6 * 2}


def test_a_setting_changed_and_changed_back_trains_once(project):
    before = project.contents()
    project.snakemake(TABLE, mazes={"learners": {"morphognosis": {"epochs": 900}}})
    assert project.contents() != before
    assert project.jobs_in(project.snakemake(TABLE)) == {"table.maze_sweeps": 1}
    assert project.contents() == before


def test_a_new_version_of_a_library_reruns_what_uses_it(project):
    installed = project.folder / "src" / "tensorflow_cpu-99.0.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: tensorflow-cpu\nVersion: 99.0\n")
    assert project.would_train() == {"maze_trials": 1}


def test_more_work_computes_only_what_is_new(project):
    for more in ("mazes={sweeps: {length: [1, 2]}}", "mazes={trials: 4}"):
        assert project.would_train(TABLE, "--config", more) == {"maze_trials": 3}
    more = project.would_train("basic_ce", "--config", "whatwhere={runs: 4}")
    assert more == {"evolutions": 1, "landscapes": 2}  # its two pools have grown


def test_bytes_do_not_depend_on_cores_order_or_batching(project):
    before = project.contents()
    wanted = [project.figures / "portegys/fig4.pdf", project.figures / "bullinaria/fig4.pdf"]
    wanted.append(project.results / "whatwhere/landscapes/post_ce.csv")
    for file in wanted:
        file.unlink()
    batching = ["mazes={trials_per_job: 1}", "whatwhere={runs_per_job: 1}"]
    targets = [str(file.relative_to(project.folder)) for file in wanted]
    output = project.snakemake(*targets, "--cores", "1", "--config", *batching)
    assert {"simulate.maze_trials", "simulate.evolutions"} <= project.jobs_in(output).keys()
    assert project.contents() == before


def test_redraw_trains_nothing_even_after_a_kernel_edit(project):
    project.add_code("src/modulab/simd/vector.py")
    assert len(set(re.findall(r"redrawn/\w+/fig\d.png", project.snakemake("redraw", "-n")))) == 15
    assert not project.would_train("redraw")


def test_prune_removes_only_the_shards_that_no_run_uses(project):
    notes = project.folder / "results/shards/maze_trials/NOTES.txt"
    notes.write_text("mine")
    assert "Removed 0 shards" in project.modulab("prune")
    project.edit("helper.py", "0", "1")
    project.would_run()
    assert "Removed 0 shards" in project.modulab("prune")  # the present table was made from it
    project.snakemake(TABLE, TABLE.replace("trials", "walks"))
    assert "Removed 1 shards" in project.modulab("prune")
    assert notes.exists()
    assert not project.would_train("--forcerun", "table.maze_sweeps", "table.landscape")
