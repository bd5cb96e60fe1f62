"""Made-up tables of a run: one set that sides with the papers, and changes that go against them."""

import itertools

import numpy as np
import pandas as pd

RUNS, POOLS = 40, 8
UNITS = ("seed", "pool", "search")
COSTS = ("sse", "ce")

# Gates on the experts of 0, 18 and 36 hidden units: three for "what", then three for "where".
GATES = [f"g{size}_{task}" for task in ("what", "where") for size in (0, 18, 36)]
MODULAR = [0, 0, 1, 0, 1, 0]
LINEAR_WHERE = [0, 0, 1, 1, 0, 0]
ONE_EXPERT = [0, 0, 1, 0, 0, 1]
EVEN = [1 / 3] * 6
PAPERS_VARIANTS = [[0, 0.5, 0.5, 1, 0, 0], [0, 0.5, 0.5, 0.5, 0.5, 0], [0.2, 0.4, 0.4, 1, 0, 0]]

# Each is (sweep, value, doors, mazes, length). The centre is in every sweep, as in a real run.
POINTS = [
    ("doors", 2, 2, 10, 5),
    ("doors", 5, 5, 10, 5),
    ("mazes", 10, 5, 10, 5),
    ("mazes", 15, 5, 15, 5),
    ("length", 5, 5, 10, 5),
    ("length", 10, 5, 10, 10),
]


def wobble(count):
    """A factor near 1 for each unit, so that no sample is constant."""
    return 1 + 0.01 * np.sin(np.arange(count))


def trials(learner, train, test, fall=0.05, entry_errors=0):
    """One learner's trials. Its share of test mazes is `test` at length 5, less `fall` a room."""
    rows = []
    for sweep, value, doors, mazes, length in POINTS:
        for split, share in [("train", train), ("test", test - fall * (length - 5))]:
            point = {"learner": learner, "sweep": sweep, "value": value, "extension": False}
            point |= {"doors": doors, "mazes": mazes, "length": length, "split": split}
            correct = 1000 * np.minimum(1, share * wobble(RUNS))
            rows.append(pd.DataFrame(point | {"seed": range(RUNS), "correct": correct}))
    table = pd.concat(rows, ignore_index=True)
    return table.assign(total=1000, entry_errors=entry_errors, entry_rooms=1000)


def both_learners(morphognosis=0.9, lstm=1, lead=0.3, fall=0.05):
    learners = [
        trials("morphognosis", morphognosis, 0.5 + lead, fall, entry_errors=200),
        trials("lstm", lstm, 0.5, fall),
    ]
    return pd.concat(learners, ignore_index=True)


def history_alone(test, entry_errors):
    return trials("history alone", 1, test, entry_errors=entry_errors)


def basic(what, where, epochs=100):
    """Runs of the basic network that end with so many of 18 units feeding each task."""
    shared = what + where - 18
    columns = {
        "seed": range(RUNS),
        "hidden_what": what - shared,
        "hidden_shared": shared,
        "hidden_where": where - shared,
        "what_units": what,
        "where_units": where,
        "modularity": 1 - shared / max(what, where),
        "epochs": epochs * wobble(RUNS),
        "mastered": 1,
    }
    return pd.DataFrame(columns)


def gated(*arrangements, rates=(0.1, 0.5, 2)):
    """Runs that take these gates in turn. `rates` are of the biases, etaIH and etaHO."""
    gates = np.resize(arrangements, (RUNS, 6))
    modularity = 1 - np.minimum(gates[:, :3], gates[:, 3:]).sum(axis=1)
    biases, eta_ih, eta_ho = rates
    return pd.DataFrame(gates, columns=GATES).assign(
        seed=range(RUNS),
        modularity=modularity,
        lesion_modularity=modularity,
        eta_ih_36=eta_ih,
        eta_bh_36=biases,
        eta_ho_36=eta_ho,
        eta_bo_36=biases,
        epochs=9,
    )


def _pools(points, epochs):
    table = pd.DataFrame(points, columns=["where", "what"]).assign(mastered=1)
    pools = [table.assign(pool=k, epochs=epochs * w) for k, w in enumerate(wobble(POOLS))]
    return pd.concat(pools, ignore_index=True)


def landscape(*minima, grid=11, scale=1):
    """A map of gates with basins at these (where, what), the first the deepest."""
    points = np.array(list(itertools.product(np.linspace(0, 1, grid).round(6), repeat=2)))
    basins = []
    for rank, minimum in enumerate(minima):
        basins.append(20 + 5 * rank + 100 * np.linalg.norm(points - minimum, axis=1))
    return _pools(points, scale * np.min(basins, axis=0))


def basic_landscape(where, what):
    """A map of the basic network that is fastest with so many units feeding each task."""
    points = np.array([pair for pair in itertools.product(range(19), repeat=2) if sum(pair) >= 18])
    return _pools(points, 20 + 10 * np.linalg.norm(points - (where, what), axis=1))


def tuned(**epochs):
    tables = []
    for name, time in epochs.items():
        columns = {"architecture": name.replace("_", " "), "search": range(POOLS)}
        tables.append(pd.DataFrame(columns | {"epochs": time * wobble(POOLS)}))
    return pd.concat(tables, ignore_index=True)


def learned(gates):
    """Networks on the two experts with hidden units, one for each search."""
    networks = gated(gates).drop(columns=["g0_what", "g0_where"]).rename(columns={"seed": "search"})
    return pd.concat([networks.assign(cost=cost) for cost in COSTS], ignore_index=True)


def _whatwhere(tables):
    return {f"whatwhere/{name}": table for name, table in tables.items()}


def paper_tables():
    """Every table that a verdict needs, siding with the papers."""
    tables = {
        "basic_sse/runs": basic(14, 4, epochs=200),
        "basic_ce/runs": basic(18, 18, epochs=50),
        "basic_ce_equal_targets/runs": basic(18, 18, epochs=90),
        "basic_sse_more_hidden/runs": basic(18, 12),
        "basic_sse/tuned": tuned(split_14=100, split_12=150, distributed=200),
        "pools/basic_sse": basic_landscape(4, 14),
        "pools/basic_ce": basic_landscape(18, 18),
        "learned_gates": learned(ONE_EXPERT),
        "pools/pre_sse": landscape((1, 0)),
        "pools/pre_ce": landscape((1, 0.6)),
        "pools/pre_ce_blocked": landscape((0.6, 0.5)),
        "pre_ce/runs": gated(*PAPERS_VARIANTS),
        "pre_ce/drift": gated(EVEN),
        "pre_ce_blocked/runs": gated(EVEN),
        "spatial_pre_ce/runs": gated(EVEN),
    }
    # Blocked order slows the left of the map, and leaves the right as it was.
    random_order = tables["pools/pre_ce"]
    slowing = 2 - random_order["where"]
    tables["pools/pre_ce_then_blocked"] = random_order.assign(
        epochs=random_order["epochs"] * slowing
    )
    for cost in COSTS:
        tables[f"basic_{cost}/drift"] = basic(12, 12)
        tables[f"pools/post_{cost}"] = landscape((1, 0), (0, 0), (0, 1))
        tables[f"post_{cost}_no_swaps/runs"] = gated(ONE_EXPERT)
    for name in ("post_sse", "post_ce", "pre_sse", "spatial_post_ce", "spatial_pre_sse"):
        tables[f"{name}/runs"] = gated(MODULAR)
        tables[f"{name}/drift"] = gated(EVEN)
    mazes = {"mazes/trials": both_learners(), "mazes/history_alone": history_alone(0.6, 400)}
    return mazes | _whatwhere(tables)


def contrary_tables():
    """For each claim, the tables to replace so that every one of its parts fails."""
    mazes = {
        "P1": {"mazes/trials": both_learners(lstm=0.8)},
        "P2": {"mazes/trials": both_learners(morphognosis=0.2)},
        "P3": {"mazes/trials": both_learners(lead=-0.2)},
        "P4": {"mazes/trials": both_learners(lead=-0.2)},
        "P5": {"mazes/trials": both_learners(lead=-0.2)},
        "P6": {"mazes/trials": both_learners(fall=-0.03)},
        "P7": {"mazes/history_alone": history_alone(0.95, 0)},
    }
    swaps_harm = {}
    for cost in COSTS:
        swaps_harm[f"post_{cost}/runs"] = gated(ONE_EXPERT)
        swaps_harm[f"post_{cost}_no_swaps/runs"] = gated(MODULAR)
    whatwhere = {
        "B1": {"basic_sse/runs": basic(18, 18)},
        "B2": {"basic_ce/runs": basic(14, 4)},
        "B3": {"basic_ce/runs": basic(18, 18, epochs=800)},
        "B4": {"basic_sse_more_hidden/runs": basic(14, 4), "basic_sse/runs": basic(18, 18)},
        "B5": {
            "pools/basic_sse": basic_landscape(18, 18),
            "pools/basic_ce": basic_landscape(4, 14),
        },
        "B6": {"post_ce/runs": gated(ONE_EXPERT)},
        "B7": {"post_ce/runs": gated(MODULAR, rates=(2, 1, 1))},
        "B8": {f"pools/post_{cost}": landscape((0.4, 0.5)) for cost in COSTS},
        "B9": swaps_harm,
        "B10": {"learned_gates": learned(MODULAR)},
        "B11": {"pools/pre_sse": landscape((0, 0)), "pre_sse/runs": gated(EVEN)},
        "B12": {"pools/pre_ce": landscape((1, 0))},
        "B13": {"pre_ce/runs": gated(MODULAR)},
        "B14": {"pools/pre_ce_then_blocked": landscape((1, 0.6), scale=0.5)},
        "B15": {"pools/pre_ce_blocked": landscape((1, 0)), "pre_ce_blocked/runs": gated(MODULAR)},
        "B16": {
            "spatial_post_ce/runs": gated(ONE_EXPERT),
            "spatial_pre_sse/runs": gated(EVEN),
            "spatial_pre_ce/runs": gated(MODULAR),
        },
        "B17": {"basic_sse/tuned": tuned(split_14=400, split_12=500, distributed=200)},
    }
    return mazes | {id: _whatwhere(tables) for id, tables in whatwhere.items()}


def unit_of(table):
    """The column that numbers a table's independent units."""
    return table[next(name for name in UNITS if name in table)]


def first_units(tables, count):
    """The tables, cut to so many trials, runs, pools or searches."""
    return {name: table[unit_of(table) < count] for name, table in tables.items()}
