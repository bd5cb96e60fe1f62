"""Words for settings keys, their levels and the built-in experiments. It imports no library.

Words start in lower case, to stand within a sentence. A name that is not ours comes back as it is.
"""

import re
from collections.abc import Sequence

LEARNERS = {
    "morphognosis": "Morphognosis",
    "lstm": "LSTM",
    "nearest": "nearest neighbour",
    "gru": "GRU",
    "tcn": "TCN",
    "transformer": "Transformer",
}

# By their dotted names within a study.
KEYS = {
    "seed": "first seed",
    # Mazes
    "trials": "trials",
    "trials_per_job": "trials in a job",
    "centre.doors": "doors",
    "centre.mazes": "mazes of each kind",
    "centre.length": "maze length",
    "sweeps.doors": "numbers of doors tried",
    "sweeps.mazes": "numbers of mazes tried",
    "sweeps.length": "maze lengths tried",
    "learner": "learner",
    "learners": "learners",
    "wait_in_blank_rooms": "waiting in every blank room",
    "shift_independent_mazes": "shifting the independent mazes",
    "ablations.doors": "doors in the ablations",
    "ablations.hidden": "hidden units in the ablations",
    "ablations.lstm_epochs": "LSTM epochs in the ablations",
    "ablations.mlp_iterations": "MLPClassifier iterations in the ablations",
    # What and where
    "runs": "runs",
    "frequency_runs": "runs for a claim about how often",
    "counts.without_selection": "runs with selection off",
    "runs_per_job": "runs in a job",
    "shapes_file": "shapes",
    "task_file": "tasks",
    "later_tasks": "further tasks in turn",
    "held_out": "share of patterns held out",
    "retina": "side of the retina",
    "network": "network",
    "cost": "cost function",
    "gating": "gating",
    "order": "order of patterns",
    "hidden": "hidden units",
    "more_hidden": "hidden units of the larger basic network",
    "small_expert": "hidden units of the small expert",
    "large_expert": "hidden units of the large expert",
    "experts": "hidden units of the experts",
    "target_offset": "target offset",
    "target_offsets.sse": "target offset under SSE",
    "target_offsets.ce": "target offset under cross-entropy",
    "tolerance": "error tolerance",
    "weight_range": "range of initial weights",
    "sigmoid_prime_offset": "sigmoid-prime offset",
    "cap": "cap on epochs",
    "evolution.population": "population size",
    "evolution.years": "simulated years",
    "evolution.extra_years": "extra years while genes trend",
    "evolution.epochs_per_year": "epochs a year",
    "evolution.competition_deaths": "share that dies by competition",
    "evolution.old_age_deaths": "share that dies of old age",
    "evolution.old_age": "start of old age",
    "evolution.fitness": "fitness",
    "evolution.fittest": "share that first parents come from",
    "evolution.tournament": "rivals in a death by competition",
    "evolution.reach": "reach of blending past a parent",
    "evolution.rate_noise": "mutation of learning rates",
    "evolution.momentum_noise": "mutation of momentum",
    "evolution.architecture_noise": "size of architecture mutations",
    "evolution.architecture_mutations": "share of births with an architecture mutation",
    "evolution.swap_rate": "share of births that swap gates",
    "evolution.gate_draws": "draws for a child's gates",
    "evolution.stop_at_mastery": "stopping at mastery",
    "evolution.connection_cost": "cost of a connection",
    "evolution.wiring_flips": "connections that flip at a birth",
    "evolution.switch_every": "years between changes of task",
    "evolution.reads": "inputs of the fitness",
    "tuning.candidates": "candidates in tuning",
    "tuning.tries": "networks for each candidate in tuning",
    "tuning.generations": "generations of tuning",
    "tuning.search_cap": "cap on epochs in tuning",
    "tuning.searches": "tuning searches",
    "tuning.networks": "tuned gated networks timed",
    "tuning.basic_networks": "tuned basic networks timed",
    "landscapes.grid": "grid points along each gate",
    "landscapes.pools": "pools of runs for a map",
    "landscapes.pool_sizes": "runs in each pool",
    "landscapes.pool_sizes.basic": "runs in each pool of basic networks",
    "landscapes.pool_sizes.post": "runs in each post-sigmoid pool",
    "landscapes.pool_sizes.pre_sse": "runs in each pre-sigmoid pool under SSE",
    "landscapes.pool_sizes.pre_ce": "runs in each pre-sigmoid pool under cross-entropy",
    "landscapes.networks": "networks at each point of a map",
    "landscapes.basic_multiple": "multiple of those for the basic network",
    "landscapes.cap": "cap on epochs in the gated maps",
    "landscapes.basic_cap": "cap on epochs in the basic maps",
    "sensitivity.runs": "runs at each changed setting",
    "sensitivity.target_offsets": "other target offsets tried",
    "sensitivity.tolerances": "other error tolerances tried",
    "sensitivity.fitness": "other fitnesses tried",
    "sensitivity.fittest": "other shares of first parents tried",
}

# The last part of `learners.LABEL.OPTION`, where it is not already a word.
LEARNER_OPTIONS = {
    "hidden": "hidden units",
    "learning_rate": "learning rate",
    "network_seed": "seed of the weights",
    "networks": "networks in use",
    "durations": "spans of the window",
    "classifier_options": "classifier",
    "heads": "attention heads",
    "reads": "inputs",
}

COSTS = {"sse": "SSE", "ce": "cross-entropy"}
LEVELS = {
    "cost": COSTS,
    "learner": LEARNERS,
    "network": {"spatial": "gated, both tasks at once"},
    "gating": {"post": "post-sigmoid", "pre": "pre-sigmoid"},
    "weight_range": {"none": "evolved"},
    "target_offset": {"none": "the cost's own"},
    "evolution.fitness": {
        "record": "best record",
        "wrong": "fewest wrong outputs",
        "cost": "lowest training cost",
        "none": "errors ignored",
    },
    "evolution.gate_draws": {"one": "one for all", "each": "one for each"},
}

# The six networks, as the built-in experiments' cases name them.
CASES = {
    "basic SSE": "basic, SSE",
    "basic CE": "basic, cross-entropy",
    "post SSE": "post-sigmoid, SSE",
    "post CE": "post-sigmoid, cross-entropy",
    "pre SSE": "pre-sigmoid, SSE",
    "pre CE": "pre-sigmoid, cross-entropy",
}

EXPERIMENTS = {
    "trials": "the paper's maze sweeps",
    "history_alone": "Morphognosis's history network alone",
    "basic_sse": "basic, SSE",
    "basic_ce": "basic, cross-entropy",
    "basic_ce_equal_targets": "basic, cross-entropy, SSE's targets",
    "basic_sse_more_hidden": "basic, SSE, more units",
    "post_sse": "post-sigmoid, SSE",
    "post_sse_no_swaps": "post-sigmoid, SSE, no swaps",
    "post_ce": "post-sigmoid, cross-entropy",
    "post_ce_no_swaps": "post-sigmoid, cross-entropy, no swaps",
    "pre_sse": "pre-sigmoid, SSE",
    "pre_ce": "pre-sigmoid, cross-entropy",
    "pre_ce_blocked": "pre-sigmoid, cross-entropy, blocked order",
    "pre_ce_then_blocked": "pre-sigmoid, cross-entropy, blocked after evolving",
    "spatial_post_ce": "both tasks at once, post-sigmoid, cross-entropy",
    "spatial_pre_sse": "both tasks at once, pre-sigmoid, SSE",
    "spatial_pre_ce": "both tasks at once, pre-sigmoid, cross-entropy",
    "ablations": "one change at a time to each maze learner",
    "nearest": "the nearest-neighbour learner",
    "learners": "newer sequence learners",
    "causes": "three rival causes of modularity",
    "literal": "the paper read literally",
    "phases": "targets and size of the basic network",
    "readings": "other readings of the paper",
    "retina": "Kashtan and Alon's retina",
    "sensitivity": "one assumption changed at a time",
    "spatial_costs": "both tasks at once, under each cost",
    "wiring": "a cost on connections",
}
KEYS |= {f"counts.{name}": f"runs of {words}" for name, words in EXPERIMENTS.items()}


def learner_words(label: str) -> str:
    """Words for a learner's label: "lstm" gives "LSTM"."""
    return LEARNERS.get(label, label)


def case_words(name: str) -> str:
    """Words for an experiment's case, which may be named after its learner."""
    return CASES.get(name, learner_words(name))


def experiment_words(name: str) -> str:
    """Words for an experiment or a map: "post_sse" gives "post-sigmoid, SSE"."""
    return EXPERIMENTS.get(name, name)


def key_words(key: str) -> str:
    """Words for a dotted settings key, with or without its study in front."""
    key = key.removeprefix("mazes.").removeprefix("whatwhere.")
    if not key.startswith("learners."):
        return KEYS.get(key, key)
    label, *option = key.removeprefix("learners.").split(".")
    return " ".join([learner_words(label), *(LEARNER_OPTIONS.get(part, part) for part in option)])


def level_words(key: str, level: object) -> str:
    """Words for one level of a settings key, as the settings or a table's column give it."""
    key = key.removeprefix("mazes.").removeprefix("whatwhere.")
    text = str(level)
    if text.lower() in LEVELS.get(key, {}):
        return LEVELS[key][text.lower()]
    if text.lower() in ("true", "false"):
        return "yes" if text.lower() == "true" else "no"
    if text == "as target_offsets.sse":  # how a table labels the level `$target_offsets.sse`
        return "as under SSE"
    if text.startswith("as "):
        return f"as {key_words(text.removeprefix('as '))}"
    if re.fullmatch(r"-?\d+\.\d+(e-?\d+)?", text):
        return f"{float(text):g}"
    return text


def sentence_case(words: str) -> str:
    """With a capital first letter, and the rest as it is."""
    return words[:1].upper() + words[1:]


def listed(items: Sequence[str]) -> str:
    """The items as "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"
