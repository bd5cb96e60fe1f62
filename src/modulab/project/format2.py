"""Where the method of a run that was stored in format 2 was not today's."""

_FIG_7A = (
    "Fig. 7a chose its learning parameters again under blocked order, and did not take Fig. 6b's"
)

NOTES = {
    "B10": "In this stored run the gates were learned over three experts, not Fig. 5's two",
    "B14": f"In this stored run {_FIG_7A}",
    "B15": f"In this stored run {_FIG_7A}",
}
# To follow today's captions.
CAPTION_NOTES = {
    "bullinaria/fig7": f"In this stored run, however, {_FIG_7A}.",
}
