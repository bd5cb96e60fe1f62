"""Where each simulation's result is kept: a shard, named by all that decides its content."""

import os
import uuid
from collections.abc import Iterable

from modulab.errors import InputError
from modulab.jobs.declared import declared_digest
from modulab.jobs.digests import code_digest, digest_of, is_the_users
from modulab.jobs.records import SHARDS
from modulab.jobs.step import Step
from modulab.plan.simulation import FUNCTIONS, Simulation, with_all_they_read
from modulab.plan.tables import Plan

# A job on a cluster plans again, and gets this from the environment so that its names are the same.
CALL_VARIABLE = "MODULAB_CALL"


def start_a_call() -> None:
    """Draw the value that makes the shards of undeclared code new on every call."""
    os.environ[CALL_VARIABLE] = uuid.uuid4().hex


def users_code(simulation: Simulation) -> list[str]:
    """The import paths of its learner, classifier or fitness, where those are the user's own."""
    return [plugin for plugin in simulation.plugins if is_the_users(plugin)]


class Shards:
    """The path and the step of every simulation in a plan. If a shard exists, it is current."""

    def __init__(self, plan: Plan) -> None:
        self._declared: dict[tuple[str, ...], str] = {}  # so that each is read once
        self._paths: dict[Simulation, str] = {}
        self._simulations: dict[str, Simulation] = {}  # the first to have each path
        for simulation in with_all_they_read(plan.simulations(*plan.tables)):
            if simulation not in self._paths:
                path = f"{SHARDS}/{simulation.kind}/{self._name(simulation)}.npz"
                self._paths[simulation] = path
                self._simulations.setdefault(path, simulation)

    def _name(self, simulation: Simulation) -> str:
        step = self.step(simulation)
        # Nobody can see all that a user's code reads, so unless they say, it is never current.
        is_undeclared = users_code(simulation) and simulation.plugins_read is None
        call = os.environ[CALL_VARIABLE] if is_undeclared else None
        read = self.paths(simulation.reads)
        return digest_of(step.code_digest, step.arguments, step.declared_digest, call, read)

    def step(self, simulation: Simulation) -> Step:
        """What its rule calls."""
        code = (FUNCTIONS[simulation.kind], *simulation.plugins)
        declared = (simulation.plugins_read or ()) if users_code(simulation) else ()
        if declared not in self._declared:
            self._declared[declared] = declared_digest(declared)
        return Step(
            code,
            code_digest(*code),
            simulation.arguments,
            declared=declared,
            declared_digest=self._declared[declared],
        )

    def paths(self, simulations: Iterable[Simulation]) -> list[str]:
        """The shard of each of these simulations, in order."""
        return [self._paths[simulation] for simulation in simulations]

    def all_paths(self) -> list[str]:
        """Every shard that the plan names, once each."""
        return list(self._simulations)

    def simulation(self, kind: str, name: str) -> Simulation:
        """The one whose shard has this name."""
        path = f"{SHARDS}/{kind}/{name}.npz"
        if path not in self._simulations:
            raise InputError(
                f"{path} is not planned: the code, settings or inputs have changed; run it again"
            )
        return self._simulations[path]

    def exist(self, simulations: Iterable[Simulation]) -> bool:
        """Whether all these simulations have been run."""
        return all(os.path.exists(path) for path in self.paths(simulations))
