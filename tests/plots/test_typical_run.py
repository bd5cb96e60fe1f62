"""The rule by which Fig. 4 chooses its run."""

import pandas as pd

from modulab.whatwhere.plots.histories import typical_run, typical_seed

PAPERS = {"what": 36, "where": 18}
REVERSED = {"what": 18, "where": 36}


def run(seed, output_over_input, experts=PAPERS, input_over_biases=10, years=1500):
    row = {"seed": seed, "years": years, "momentum_36": 0.5}
    for task, expert in experts.items():
        row |= {f"g{size}_{task}": float(size == expert) for size in (0, 18, 36)}
    biases = 1 / input_over_biases
    rates = {"eta_ih_36": 1, "eta_ho_36": output_over_input}
    return row | rates | {"eta_bh_36": biases, "eta_bo_36": biases / 2}


def tables(rows, kept):
    runs = pd.DataFrame(rows)
    own = runs[runs["seed"].isin(kept)]
    return pd.concat([own.assign(year=0), own.assign(year=1500)]), runs


def test_the_medians_are_of_all_runs_with_the_papers_gates_even_those_with_no_history():
    with_history = [run(1, 1), run(2, 2), run(3, 7)]
    without = [run(4, 8), run(5, 9), run(6, 10), run(7, 11)]
    others = [run(seed, 1, REVERSED) for seed in range(10, 20)]
    assert typical_seed(*tables(with_history + without + others, kept=[1, 2, 3])) == 3


def test_a_run_with_other_gates_is_passed_over_though_its_rates_are_the_medians():
    rows = [run(1, 3, REVERSED), run(2, 1), run(3, 3), run(4, 4)]
    assert typical_seed(*tables(rows, kept=[1, 2, 4])) == 4


def test_the_step_above_the_biases_and_the_length_count_too():
    odd = [run(1, 2, input_over_biases=40), run(2, 2, years=3000)]
    rows = [*odd, run(3, 2.2), run(4, 1), run(5, 2)]
    assert typical_seed(*tables(rows, kept=[1, 2, 3, 4])) == 3


def test_with_no_such_run_the_figure_says_so(text_of):
    rows = [run(1, 1, REVERSED), run(2, 2, REVERSED), run(3, 5, REVERSED)]
    text = text_of(typical_run(*tables(rows, kept=[1, 2, 3])))
    assert "seed 2\n0 of 3 runs end with the paper's gates.\nThis one does not" in text
    assert "10 times the larger bias rate" in text and "etaHO at 2 times" in text
