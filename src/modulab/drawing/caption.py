"""What is written under a figure, and the caption of any experiment's figure."""

from collections.abc import Sequence
from typing import NamedTuple

from modulab.drawing.words import EXPERIMENTS, key_words, listed, sentence_case


class Caption(NamedTuple):
    title: str  # a few words, for an index
    text: str  # true of any run, so it gives no result


def experiment_caption(
    name: str, study: str, keys: Sequence[str], one_at_a_time: Sequence[str] = ()
) -> Caption:
    """The caption of the figure that `modulab.drawing.experiment` draws for an experiment.

    `study` is "mazes" or "whatwhere". `keys` are the settings keys that the experiment crosses
    (its `vary`), and `one_at_a_time` those that it changes singly (its `each`).
    """
    if study == "mazes":
        measures, repeats = "The share of training and of test sequences wholly correct", "trials"
    else:
        measures, repeats = "Each measure of the final populations", "runs"

    # The figure gives each learner a line or a row of its own, not an axis.
    crossed = [key_words(key) for key in keys if key != "learner"]
    means = f"Points are means over {repeats}, with 95% intervals where there are two or more."
    if one_at_a_time:
        changed = listed([key_words(key) for key in one_at_a_time])
        text = f"{measures}, as one setting changes at a time: {changed}. {means}"
    elif not crossed:
        text = f"{measures}. {means} A grey dot is one seed."
    elif len(crossed) == 1:
        text = f"{measures}, by {crossed[0]}. {means}"
    elif len(crossed) == 2:
        text = f"{measures}, by {listed(crossed)}. Each cell is a mean over {repeats}."
    else:
        text = (
            f"{measures}, by {listed(crossed)}. {means} "
            "Each panel averages over the levels of the other settings."
        )
    if study == "whatwhere":
        text += " In a learning time, a network that never masters the task counts as the cap."
        if one_at_a_time or len(crossed) != 2:
            text += " A time's interval stops at the fastest run."
    title = sentence_case(EXPERIMENTS[name]) if name in EXPERIMENTS else name
    return Caption(title, text)
