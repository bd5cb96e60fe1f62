"""Made-up tables of a run, which agree with the papers unless they are told otherwise."""

import itertools

import numpy as np
import pandas as pd

GATES = [f"g{size}_{task}" for task in ("what", "where") for size in (0, 18, 36)]
MODULAR, ONE_EXPERT, EVEN = [0, 0, 1, 0, 1, 0], [0, 0, 1, 0, 0, 1], [1 / 3] * 6
RUNS, POOLS = 24, 8
UNITS = ("seed", "pool", "search")


def wobble(count, size=0.01):
    return 1 + size * np.sin(np.arange(count))


def trials(**solved):
    """Each learner's training and test share, as functions of the length."""
    points = [("doors", 2, 2, 10, 5), ("mazes", 15, 5, 15, 5)]
    points += [("length", length, 5, 10, length) for length in (5, 10)]
    rows = [
        (name, *point, seed, split, 1000 * min(1, share(point[-1]) * noise), 1000, False)
        for name, shares in solved.items()
        for split, share in zip(["train", "test"], shares, strict=True)
        for point in points
        for seed, noise in enumerate(wobble(RUNS))
    ]
    columns = "learner sweep value doors mazes length seed split correct total extension"
    return pd.DataFrame(rows, columns=columns.split())


def both_learners(morphognosis=0.9, lstm=2, lead=0.3, fall=0.05):
    return trials(
        morphognosis=(lambda _: morphognosis, lambda n: 0.6 + lead - fall * n),
        lstm=(lambda _: lstm, lambda n: 0.6 - fall * n),
    )


def history_alone(share):
    return trials(**{"history alone": (lambda _: 1, lambda n: share - 0.05 * n)})


def basic(what, where, epochs=100):
    shared = what + where - 18
    units = {"hidden_what": what - shared, "hidden_shared": shared, "hidden_where": where - shared}
    units |= {"what_units": what, "where_units": where, "modularity": 1 - shared / max(what, where)}
    return pd.DataFrame(units | {"epochs": epochs * wobble(RUNS), "seed": range(RUNS)})


def gated(*arrangements, rates=(0.5, 0.1, 2, 0.1)):
    table = pd.DataFrame(np.resize(arrangements, (RUNS, 6)), columns=GATES)
    overlap = np.minimum(table.iloc[:, :3].to_numpy(), table.iloc[:, 3:].to_numpy()).sum(axis=1)
    etas = {f"eta_{n}_36": r for n, r in zip(["ih", "bh", "ho", "bo"], rates, strict=True)}
    return table.assign(
        modularity=1 - overlap, lesion_modularity=1 - overlap, epochs=9, seed=range(RUNS), **etas
    )


def landscape(*minima, side=1):
    """Basins at (where, what), the first the deepest."""
    places = np.linspace(0, side, 11 if side == 1 else side + 1)
    where, what = np.array(list(itertools.product(places, places))).T
    basins = [20 + 5 * k + 100 * np.hypot(where - x, what - y) for k, (x, y) in enumerate(minima)]
    points = pd.DataFrame({"where": where, "what": what, "mastered": 1})
    return pd.concat(
        points.assign(pool=k, epochs=np.min(basins, axis=0) * w)
        for k, w in enumerate(wobble(POOLS))
    )


def tuned(**epochs):
    return pd.concat(
        pd.DataFrame(
            {
                "architecture": name.replace("_", " "),
                "search": range(POOLS),
                "epochs": time * wobble(POOLS),
            }
        )
        for name, time in epochs.items()
    )


def learned(gates):
    return pd.concat(
        gated(gates).rename(columns={"seed": "search"}).assign(cost=cost) for cost in ("sse", "ce")
    )


def paper_tables():
    whatwhere = {
        "basic_sse/runs": basic(14, 4, 200),
        "basic_ce/runs": basic(18, 18, 50),
        "basic_ce_equal_targets/runs": basic(18, 18, 90),
        "basic_sse_more_hidden/runs": basic(36, 30),
        "basic_sse/tuned": tuned(split_14=100, split_12=150, distributed=200),
        "pools/basic_sse": landscape((4, 14), side=18),
        "pools/basic_ce": landscape((18, 18), side=18),
        "learned_gates": learned(ONE_EXPERT),
        "pools/pre_sse": landscape((1, 0)),
        "pools/pre_ce": landscape((1, 0.6)),
        "pools/pre_ce_then_blocked": landscape((1, 0)),
        "pools/pre_ce_blocked": landscape((0.6, 0.5)),
        "pre_ce/runs": gated([0, 0.5, 0.5, 1, 0, 0], [0, 0.5, 0.5, 0.5, 0.5, 0]),
        "pre_ce/tuned": tuned(centre=20, bottom_right=20),
        "pre_ce_blocked/tuned": tuned(centre=60, bottom_right=21),
        "pre_ce_blocked/runs": gated(EVEN),
        "spatial_pre_ce/runs": gated(EVEN),
    }
    for cost in ("sse", "ce"):
        whatwhere[f"basic_{cost}/drift"] = basic(12, 12)
        whatwhere[f"pools/post_{cost}"] = landscape((1, 0), (0, 0), (0, 1))
        whatwhere[f"post_{cost}_no_swaps/runs"] = gated(ONE_EXPERT)
    for name in ("post_sse", "post_ce", "pre_sse", "spatial_post_ce", "spatial_pre_sse"):
        whatwhere |= {f"{name}/runs": gated(MODULAR), f"{name}/drift": gated(EVEN)}
    mazes = {"mazes/trials": both_learners(), "mazes/history_alone": history_alone(0.7)}
    return mazes | {f"whatwhere/{name}": table for name, table in whatwhere.items()}


def unit_of(table):
    return table[next(name for name in UNITS if name in table)]
