"""What a call says before the work: how long it should take, and what reruns needlessly."""

from modulab.jobs.declared import is_variable, paths_of
from modulab.plan import cost
from modulab.plan.simulation import Simulation
from modulab.project.shards import users_code
from modulab.report.provenance import processor

OTHER_JOB = 1.2  # seconds, for a table or a figure
WITHOUT_AVX512 = 2.0  # times as long


def _in_words(seconds: float) -> str:
    """A time, rounded more coarsely the longer it is."""
    minutes = seconds / 60
    if minutes < 0.75:
        return "under a minute"
    if minutes < 1.5:
        return "about a minute"
    if minutes < 20:
        return f"about {round(minutes)} minutes"
    if minutes < 100:
        return f"about {5 * round(minutes / 5)} minutes"
    return f"about {round(minutes / 30) / 2:g} hours"


def expected_seconds(simulations: list[Simulation], other_jobs: int, cores: int) -> float:
    """Until these simulations and this many tables and figures are done, on this processor."""
    jobs = [cost.seconds(simulation) for simulation in simulations] + [OTHER_JOB] * other_jobs
    seconds = max(sum(jobs) / cores, *jobs, 0)
    return seconds if "avx512f" in processor() else seconds * WITHOUT_AVX512


def _about_users_code(simulations: list[Simulation]) -> list[str]:
    """Lines on the users' code among these: its unknown time, and any `reads` that is missing."""
    lines = []
    for simulation in simulations:
        names = " and ".join(users_code(simulation))
        if not names:
            continue
        lines.append(f"That leaves out the time that {names} takes.")
        if simulation.plugins_read is None:
            where = "its learner" if simulation.kind == "maze_trials" else "`evolution`"
            lines.append(
                f"{names} is run again on every call. To avoid that, list the files, folders and "
                f"$VARIABLES that it reads in `reads`, under {where}; `reads: []` if none."
            )
        for entry in simulation.plugins_read or ():
            if not is_variable(entry) and not paths_of(entry):
                lines.append(f"{entry}, which {names} is said to read, does not exist.")
    return list(dict.fromkeys(lines))


def forecast(simulations: list[Simulation], other_jobs: int, cores: int) -> str:
    """The lines to print, given what is left to do."""
    wait = _in_words(expected_seconds(simulations, other_jobs, cores))
    on_cores = "one core" if cores == 1 else f"{cores} cores"
    return "\n".join([f"Expected time: {wait} on {on_cores}.", *_about_users_code(simulations)])
