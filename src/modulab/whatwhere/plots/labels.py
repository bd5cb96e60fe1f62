"""The words that several what/where figures share."""

from modulab.drawing.words import experiment_words, sentence_case

# By gene. The names in brackets are the paper's.
LEARNING_PARAMETERS = {
    "eta_ih": "input to hidden (etaIH)",
    "eta_ho": "hidden to output (etaHO)",
    "eta_bh": "hidden biases (etaBH)",
    "eta_bo": "output biases (etaBO)",
    "momentum": "momentum",
}


def expert_label(size: int) -> str:
    """An expert, by its number of hidden units."""
    return f"{size}-unit expert" if size else "expert with no hidden layer"


def gate_label(size: int, task: str) -> str:
    """One task's gate on the expert with `size` hidden units."""
    return f'"{task}", {size} units' if size else f'"{task}", no hidden layer'


def experiment_title(name: str, width: int = 30) -> str:
    """A built-in experiment in words, broken at a comma where a line would pass `width`."""
    first, *phrases = sentence_case(experiment_words(name)).split(", ")
    lines = [first]
    for phrase in phrases:
        longer = f"{lines[-1]}, {phrase}"
        if len(longer) <= width:
            lines[-1] = longer
        else:
            lines.append(phrase)
    return ",\n".join(lines)
