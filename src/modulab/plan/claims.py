"""What each claim reads. This imports no library, so that planning stays quick."""

from typing import NamedTuple


class Evidence(NamedTuple):
    """The tables of one claim, by their paths within a run, without `.csv`."""

    tables: tuple[str, ...]  # without any of these there is no verdict
    qualifiers: tuple[str, ...] = ()  # made by `beyond`, and read if they have been run
    # A maze claim reads only these learners and sweeps, at the points in the author's range.
    learners: tuple[str, ...] = ()
    sweeps: tuple[str, ...] = ()


def _evolved(*experiments: str) -> tuple[str, ...]:
    return tuple(f"whatwhere/{name}/runs" for name in experiments)


def _drifted(*experiments: str) -> tuple[str, ...]:
    return tuple(f"whatwhere/{name}/drift" for name in experiments)


def _mapped(*landscapes: str) -> tuple[str, ...]:
    return tuple(f"whatwhere/pools/{name}" for name in landscapes)


TRIALS, HISTORY_ALONE = "mazes/trials", "mazes/history_alone"
BOTH = ("morphognosis", "lstm")
SWEEPS = ("doors", "mazes", "length")
READINGS, LITERAL = "experiments/readings", "experiments/literal"
SPATIAL_COSTS = "experiments/spatial_costs"

EVIDENCE = {
    "P1": Evidence((TRIALS,), learners=("lstm",), sweeps=SWEEPS),
    "P2": Evidence((TRIALS,), learners=("morphognosis",), sweeps=SWEEPS),
    "P3": Evidence((TRIALS,), learners=BOTH, sweeps=("doors",)),
    "P4": Evidence((TRIALS,), learners=BOTH, sweeps=("mazes",)),
    "P5": Evidence((TRIALS,), learners=BOTH, sweeps=("length",)),
    "P6": Evidence((TRIALS,), learners=BOTH, sweeps=("length",)),
    "P7": Evidence((TRIALS, HISTORY_ALONE), learners=("morphognosis",), sweeps=SWEEPS),
    "B1": Evidence(_evolved("basic_sse") + _drifted("basic_sse"), (READINGS, LITERAL)),
    "B2": Evidence(_evolved("basic_ce") + _drifted("basic_ce"), (READINGS,)),
    "B3": Evidence(_evolved("basic_sse", "basic_ce", "basic_ce_equal_targets"), (READINGS,)),
    "B4": Evidence(_evolved("basic_sse", "basic_sse_more_hidden")),
    "B5": Evidence(_mapped("basic_sse", "basic_ce") + _evolved("basic_sse", "basic_ce")),
    "B6": Evidence(_evolved("post_ce", "post_sse") + _drifted("post_ce"), (READINGS,)),
    "B7": Evidence(_evolved("post_ce", "post_sse"), (READINGS, LITERAL)),
    "B8": Evidence(_mapped("post_sse", "post_ce")),
    "B9": Evidence(_evolved("post_sse", "post_ce", "post_sse_no_swaps", "post_ce_no_swaps")),
    "B10": Evidence(("whatwhere/learned_gates",)),
    "B11": Evidence(_mapped("pre_sse") + _evolved("pre_sse") + _drifted("pre_sse"), (READINGS,)),
    "B12": Evidence(_mapped("pre_ce")),
    "B13": Evidence(_evolved("pre_ce") + _drifted("pre_ce"), (READINGS,)),
    "B14": Evidence(_mapped("pre_ce", "pre_ce_then_blocked")),
    "B15": Evidence(
        _evolved("pre_ce", "pre_ce_blocked") + _mapped("pre_ce_then_blocked", "pre_ce_blocked")
    ),
    "B16": Evidence(
        _evolved("spatial_post_ce", "spatial_pre_sse", "spatial_pre_ce")
        + _drifted("spatial_post_ce"),
        (SPATIAL_COSTS,),
    ),
    "B17": Evidence(("whatwhere/basic_sse/tuned",)),
}


class Caveats(NamedTuple):
    """How what one claim reads departs from the papers' plan. Each is empty if it does not."""

    withheld: str = ""  # why it gets no verdict
    changed: str = ""  # the assumptions that were changed
    unmeasured: str = ""  # why its tables mean nothing for it
    note: str = ""  # such as that a stored run's method was not today's
    unusable: tuple[str, ...] = ()  # qualifiers' tables that were run with other settings
