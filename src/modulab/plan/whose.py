"""Telling the claims that come with modulab from the user's own."""

from functools import cache

from modulab.settings.base import parse
from modulab.settings.claims import DeclaredClaim
from modulab.settings.files import experiment_files, project_file, read_all
from modulab.settings.project import Settings


@cache
def _as_we_declared_them() -> dict[str, DeclaredClaim]:
    declared = read_all(experiment_files(project_file("config"))).get("claims", {})
    return parse(Settings, {"claims": declared}).claimed()


def our_claims(settings: Settings) -> list[str]:
    """The names of the claims that are just as we declared them."""
    ours = _as_we_declared_them()
    return [name for name, claim in settings.claimed().items() if claim == ours.get(name)]


def users_claims(settings: Settings) -> list[str]:
    """The names of all the others."""
    ours = our_claims(settings)
    return [name for name in settings.claimed() if name not in ours]
