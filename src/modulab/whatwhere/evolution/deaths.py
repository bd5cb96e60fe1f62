"""How many die each year, in whole individuals."""

from typing import NamedTuple

from modulab.settings.whatwhere import Evolution


class Deaths(NamedTuple):
    tournaments: int  # in each of which the least fit dies
    tournament_size: int
    of_old_age: int  # at most


def yearly_deaths(settings: Evolution) -> Deaths:
    """The settings' shares of the population, rounded. No one is in two tournaments."""
    tournaments = max(1, round(settings.competition_deaths * settings.population))
    return Deaths(
        tournaments=tournaments,
        tournament_size=min(settings.tournament, settings.population // tournaments),
        of_old_age=round(settings.old_age_deaths * settings.population),
    )
