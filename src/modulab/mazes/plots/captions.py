"""The captions of the maze figures, by figure name. Each is true of any run."""

from modulab.drawing.caption import Caption


def _sweep(stage: str, setting: str) -> Caption:
    sequences = "training sequences" if stage == "Training" else "test sequences"
    return Caption(
        f"{stage}, by {setting}",
        f"The share of {sequences} in which every response is right, by {setting}. Points are "
        "means over trials, with 95% intervals. Hollow points lie beyond the range of the "
        "author's script.",
    )


CAPTIONS: dict[str, Caption] = {
    "portegys/fig1": Caption(
        "A maze",
        "A generated maze, from left to right, with each room's correct door filled. The door "
        "taken in the begin room must be taken again in the end room.",
    ),
    "portegys/fig2": Caption(
        "Training and test sequences",
        "The three kinds of training sequence, and the test that combines two of them.",
    ),
    "portegys/fig3": _sweep("Training", "number of doors"),
    "portegys/fig4": _sweep("Testing", "number of doors"),
    "portegys/fig5": _sweep("Training", "number of mazes"),
    "portegys/fig6": _sweep("Testing", "number of mazes"),
    "portegys/fig7": _sweep("Training", "maze length"),
    "portegys/fig8": _sweep("Testing", "maze length"),
    "supplementary/maze_errors": Caption(
        "Errors by type of room",
        "The share of responses that are wrong in each type of room, over all trials at the one "
        "setting that the titles give. At other settings the errors may fall elsewhere.",
    ),
    "beyond/maze_ablations": Caption(
        "One change at a time to each learner",
        "Each row makes one change to a learner or to its data, on the same mazes. Points are "
        "means over trials, with 95% intervals.",
    ),
    "beyond/nearest": Caption(
        "The nearest-neighbour learner",
        "The default learner of the author's program, which copies the response from the most "
        "similar step in training, beside the paper's two. Points are means over trials, with 95% "
        "intervals.",
    ),
}
