"""The captions of the what/where figures, by figure name.

Each is true of any run: it says where the paper finds a feature, and leaves it to the figure to
show whether this run has it.
"""

from modulab.drawing.caption import Caption

_CONTOURS = (
    "Darker is faster, in steps that are finest near the fastest time. Contours interpolate "
    "between grid points; nothing else is smoothed. In any hatched region most networks reach "
    "the cap on epochs, which counts as their time, and thin lines give the wrong outputs left."
)
_POOLS = (
    "Each point takes the best learning parameters from a pool of evolved runs, chosen on some "
    "networks and timed on fresh ones. The map is the mean over independent pools."
)
_GATES = (
    "Each axis is one task's gate on the small expert, and the large expert has the rest. "
    "Populations evolved with a third expert too, so one that uses it fits no point of the map, "
    "and stands at its gates on the small expert."
)


def _map(title: str, shows: str, in_the_paper: str) -> Caption:
    return Caption(title, f"{shows} {in_the_paper} {_CONTOURS} {_POOLS}")


CAPTIONS: dict[str, Caption] = {
    "bullinaria/fig1": Caption(
        "The basic network",
        "The basic network. An arrow connects every unit of one block to every unit of the next. "
        "Two genes set how many hidden units feed each task, and so how many are shared.",
    ),
    "bullinaria/fig2": Caption(
        "The gated network",
        "The gated network. The task input sets a gate on each of three experts, one of which has "
        "no hidden layer. The final outputs are the experts', weighted by their gates.",
    ),
    "bullinaria/fig3": _map(
        "Learning times of the basic network",
        "Mean learning time of the basic network, by how many hidden units feed each task.",
        "The paper finds the fastest architectures where its populations evolve: under SSE on "
        "the diagonal edge, where no unit is shared, and under cross-entropy at the top right, "
        "where all are. Compare the star and the dots with those places.",
    ),
    "bullinaria/fig4": Caption(
        "A typical evolution of gates and rates",
        "Population means in a typical run with post-sigmoid gates, under cross-entropy. In the "
        'paper the large expert takes "what", the small one "where", and the other gates fall to '
        "nearly 0; the large expert's bias rates end lowest, etaIH several times higher, and etaHO "
        "several times higher again. The titles say how many runs end with the paper's gates, and "
        "how large this run's two steps between rates are. Of the runs with those gates whose "
        "history is kept, this is the one nearest the medians of all runs with them, in the "
        "logarithms of the two steps and of its length. If there is none, the title says so, and "
        "the same rule chooses among all runs.",
    ),
    "bullinaria/fig5": _map(
        "Learning times with post-sigmoid gates",
        f"Mean learning time with post-sigmoid gates on two experts. {_GATES}",
        "Under either cost the paper finds the bottom right fastest (the ring), and local minima "
        "at the top left and the bottom left. Where the run has pools to test it on, each left "
        "corner's label says whether it is shown to be one here.",
    ),
    "bullinaria/fig6": _map(
        "Learning times with pre-sigmoid gates",
        f"Mean learning time with pre-sigmoid gates on two experts. {_GATES}",
        "A ring marks where the paper finds learning fastest: under SSE the modular bottom right, "
        "and under cross-entropy 0.6 of the way up the right edge, on a map that it calls flat. "
        "The star is the fastest point here, and the scale shows how flat each map is.",
    ),
    "bullinaria/fig7": _map(
        "Learning times in blocked order",
        "Mean learning time with pre-sigmoid gates under cross-entropy, when all of one task's "
        "patterns come before all of the other's. The learning parameters evolved (a) in random "
        f"order, as for Fig. 6b, and (b) in blocked order. {_GATES}",
        "The paper names no fastest point, but finds (b) less modular, which here would put its "
        "darkest region nearer the dashed diagonal, and lower the evolved modularity in its title.",
    ),
    "supplementary/single_landscapes": Caption(
        "Maps from single runs",
        "Mean learning time with one run's learning parameters at every point, for the first few "
        "runs. Parameters may favour the gates at which they evolved, which is why the main "
        "figures use pools of runs. Each axis is one task's gate on the small expert, so the top "
        "left and bottom right corners are modular, and in the other two one expert does both "
        f"tasks. {_CONTOURS}",
    ),
    "supplementary/basic_runs": Caption(
        "Hidden units over the years",
        "Hidden units of each kind in the basic network, as population means over the years. "
        "There is a line for each of the first runs, up to 24, and for the fastest.",
    ),
    "supplementary/gated_runs": Caption(
        "Gates over the years",
        "Each gate's population mean over the years. There is a line for each of the first runs, "
        "up to 24, and for the fastest.",
    ),
    "supplementary/final_gates": Caption(
        "Where the gates ended",
        "Each run's final mean gates, a column for each run. Runs that ended alike stand together.",
    ),
    "supplementary/modularity": Caption(
        "Final modularity of every run",
        "Each run's final modularity, by its genes and by removing modules, beside that of runs "
        "with selection turned off. At 0 the tasks share everything, and at 1 nothing.",
    ),
    "supplementary/rates": Caption(
        "Evolved learning rates",
        "The large expert's final mean learning rates, a line for each run in which it has at "
        "least half of one task's gates. In the paper they rise from the two bias rates to etaIH, "
        "and again to etaHO.",
    ),
    "supplementary/tuned": Caption(
        "Tuned and evolved networks",
        "Learning times with parameters tuned for each architecture, beside those of the evolved "
        "populations. Each title compares the fastest tenth of the evolved networks with that of "
        "the best tuned architecture. A split gives the hidden units of each task, and a corner or "
        'the centre is a place on a map. In "large, none" and "both, none" the first task has the '
        "large expert or both with hidden units, and the second has the expert with none. Dots are "
        "at most 64 of a row's tuned networks, and its mean is of all.",
    ),
    "supplementary/retuned": Caption(
        "The maps, with parameters tuned afresh",
        "Whether a map's order of corners and centre survives tuning the learning parameters "
        "afresh at each. The order changes if two of them trade places, and the ratio of their "
        "times moves by over 20%.",
    ),
    "supplementary/learned_gates": Caption(
        "Gates learned by gradient descent",
        "Where post-sigmoid gates ended when they were learned by gradient descent, a column for "
        "each network. Networks that ended alike stand together.",
    ),
    "beyond/sensitivity": Caption(
        "One assumption changed at a time",
        "How often the basic network evolves to be modular, and how well it then learns, as one "
        "assumed setting changes at a time.",
    ),
    "beyond/readings": Caption(
        "Other readings of the paper",
        "How often a single run shows what each claim says, by each setting that the paper leaves "
        "open. The other settings vary, in balanced combinations.",
    ),
}
