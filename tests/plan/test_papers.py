"""The papers' experimental design."""

import re

import pytest
from planning import CONFIG, planned, seeds

from modulab.plan import cost, summary
from modulab.plan.claims import EVIDENCE
from modulab.plan.figures import figures, shown_in_report
from modulab.plan.simulation import with_all_they_read
from modulab.plan.targets import targets
from modulab.project.shards import Shards
from modulab.project.waiting import forecast


@pytest.fixture(scope="module")
def plan():
    return planned()


def run_counts(plan):
    return {name: len(seeds(plan.simulations(f"whatwhere/{name}/runs"))) for name in plan.points}


def default_simulations(plan):
    tables = [name for name, table in plan.tables.items() if table.under == "papers"]
    return list(with_all_they_read(plan.simulations(*tables)))


def test_each_experiment_has_its_own_count_and_mazes_have_the_papers(plan):
    counts = run_counts(plan)
    assert (counts["basic_sse"], counts["post_ce"], counts["spatial_pre_ce"]) == (24, 80, 12)
    assert {len(block.seeds) for block in plan.simulations("mazes/trials")} == {25}


def test_runs_and_frequency_runs_override_their_own_experiments(plan):
    usual = run_counts(plan)
    by_runs = {"basic_ce", "basic_ce_equal_targets", "basic_sse_more_hidden"}
    by_runs |= {"spatial_pre_sse", "spatial_pre_ce"}
    assert run_counts(planned("whatwhere: {runs: 5}", keep=())) == usual | dict.fromkeys(by_runs, 5)
    frequent = planned("whatwhere: {frequency_runs: 7}", keep=())
    assert run_counts(frequent) == usual | dict.fromkeys(usual.keys() - by_runs, 7)
    assert len(seeds(frequent.simulations("whatwhere/basic_ce/drift"))) == 7


@pytest.mark.parametrize(("count", "runs"), [("$runs", 24), ("$frequency_runs", 80), (None, 24)])
def test_a_users_experiment_has_the_usual_counts(count, runs):
    declared = {"study": "whatwhere", "set": {"runs": count} if count else {}}
    plan = planned({"experiments": {"own": declared}}, keep=())
    assert len(seeds(plan.simulations("experiments/own"))) == runs


def test_a_pool_is_a_block_of_seeds_and_reads_only_the_jobs_that_hold_them(plan):
    first = plan.settings.whatwhere.seed
    pools = plan.simulations("whatwhere/pools/basic_sse")
    members = [pool.arguments["seeds"] for pool in pools]
    assert members == [[first + 3 * k + run for run in range(3)] for k in range(8)]
    assert seeds(pools[1].reads) == list(range(first, first + 8))
    swap_rates = [
        block.arguments["evolution"].swap_rate
        for block in plan.simulations("whatwhere/pools/post_ce")[0].reads
    ]
    assert swap_rates == [0.02, 0]


@pytest.mark.parametrize(("runs", "sizes"), [(2, [1, 1]), (9, [4, 4]), (20, [6, 6, 6])])
def test_few_runs_give_fewer_pools_before_smaller_ones(runs, sizes):
    plan = planned({"whatwhere": {"frequency_runs": runs}}, keep=())
    pools = plan.simulations("whatwhere/pools/pre_sse")
    assert [len(pool.arguments["seeds"]) for pool in pools] == sizes


def test_fig_7a_chooses_its_parameters_as_fig_6b_does(plan):
    unblocked = plan.simulations("whatwhere/pools/pre_ce")
    blocked = plan.simulations("whatwhere/pools/pre_ce_then_blocked")
    for in_6b, in_7a in zip(unblocked, blocked, strict=True):
        arguments = dict(in_7a.arguments)
        assert arguments["network"].order == "blocked"
        arguments["network"] = arguments.pop("chosen_with")
        assert arguments == in_6b.arguments


def test_gates_are_learned_on_the_two_experts_of_fig_5(plan):
    searches = plan.simulations("whatwhere/learned_gates")
    assert {search.arguments["network"].experts for search in searches} == {(18, 36)}


def test_what_feeds_no_verdict_and_no_paper_figure_is_under_beyond(plan):
    files = targets(plan)
    for name in ("retuning", "single_landscapes", "controls", "post_ce/tuned"):
        path = f"results/full/whatwhere/{name}.csv"
        assert path in files["beyond"] and path not in files["all"]
    for evidence in EVIDENCE.values():
        assert all(f"results/full/{table}.csv" in files["all"] for table in evidence.tables)
    assert len(files["paper_figures"]) == 15


def test_a_maze_claim_reads_only_its_own_trials(plan):
    read = plan.read_by(EVIDENCE["P4"], "mazes/trials")
    points = [(block.labels["learner"], block.labels["mazes"]) for block in read]
    assert sorted(points) == [(name, n) for name in ("lstm", "morphognosis") for n in (10, 12, 15)]


def test_the_default_run_reuses_all_that_the_short_one_simulates(plan):
    short = planned({}, CONFIG / "short.yaml")
    assert len(targets(short)["paper_figures"]) == 15
    made = set(Shards(short).paths(default_simulations(short)))
    assert made < set(Shards(plan).paths(default_simulations(plan)))


def test_every_experiment_can_be_removed(plan):
    everything = figures(plan)
    for name in plan.settings.named("papers"):
        without = planned({"experiments": {name: False}}, keep=())
        assert name not in targets(without)
        for figure in shown_in_report(without, set(without.tables)):
            assert figure in everything
            assert not any(f"/{name}/" in table for table in figures(without)[figure].tables)


@pytest.mark.parametrize("name", ["nearest", "sensitivity", "ablations", "trials", "readings"])
@pytest.mark.parametrize("under", ["experiments", "papers"])
def test_one_of_our_names_is_only_a_label_for_a_users_experiment(name, under):
    plan = planned({"experiments": {name: {"study": "whatwhere", "under": under}}}, keep=())
    assert f"results/full/experiments/{name}.csv" in targets(plan)[name]
    assert not {f"mazes/{name}", f"whatwhere/{name}"} & plan.tables.keys()
    assert not [figure for figure in figures(plan) if figure.startswith("beyond/")]


def test_a_stored_plan_ignores_the_size_of_jobs_and_keys_that_are_new(plan):
    stored = summary.summarise(plan, list(plan.tables))
    assert not summary.differences(stored, planned("whatwhere: {runs_per_job: 3}"))
    del stored["whatwhere/post_ce/runs"]["evolution.reach"]
    assert not summary.differences(stored, plan)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("whatwhere: {seed: 7}", "whatwhere/pools/pre_ce.csv would be made with another .*seed"),
        ("whatwhere: {retina: 6}", "post_ce/runs.csv would be made with another task"),
        ("whatwhere: {evolution: {reach: 0.4}}", "pools/pre_ce.csv .* evolution.reach of its runs"),
        ("whatwhere: {landscapes: {pool_sizes: {pre_ce: 7}}}", "pools/pre_ce.csv .* pool"),
        ("mazes: {learners: {lstm: {units: 9}}}", "trials.csv .* learners.lstm.units"),
        ("experiments: {basic_ce: false}", "basic_ce/runs.csv is no longer planned"),
    ],
)
def test_a_stored_plan_tells_another_study(plan, text, named):
    stored = summary.summarise(plan, list(plan.tables))
    assert re.search(named, "\n".join(summary.differences(stored, planned(text, keep=()))))


def test_the_expected_time_follows_the_work_and_the_cores(plan, monkeypatch):
    monkeypatch.setattr("modulab.project.waiting.processor", lambda: "avx512f")
    runs = plan.simulations("whatwhere/post_ce/runs")
    minutes = sum(cost.seconds(block) for block in runs) / 60
    assert forecast(runs, 0, 4) == f"Expected time: about {round(minutes / 4)} minutes on 4 cores."
    longer = planned("whatwhere: {evolution: {years: 3000}}", keep=())
    twice = sum(cost.seconds(block) for block in longer.simulations("whatwhere/post_ce/runs")) / 60
    assert twice == pytest.approx(2 * minutes, rel=0.05)
    shorter = planned("whatwhere: {evolution: {epochs_per_year: 5}}", keep=())
    half = sum(cost.seconds(block) for block in shorter.simulations("whatwhere/post_ce/runs")) / 60
    assert half == pytest.approx(minutes / 2, rel=0.05)


def test_progress_names_the_experiment_and_its_seeds(plan):
    first = plan.settings.whatwhere.seed
    title = plan.simulations("whatwhere/pre_sse/runs")[0].title
    assert title == f"pre_sse: evolving seeds {first} to {first + 3}"
