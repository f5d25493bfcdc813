"""The one way to a game's simulator, for `check`, `build`, `serve`, `release` and the commands about balance."""

from builder.diagnostics import Report
from builder.model.edition import UNRATED, Ratings
from builder.model.game import Game
from builder.model.work import Progress, silent
from builder.pipeline.cache import DiskCache
from builder.pipeline.cache_keys import SIMULATIONS
from builder.pipeline.editions import with_secrets_marked, without_drafts
from builder.simulation.job import SimulationJob
from builder.simulation.tactics import FIGHTS
from builder.systems.listed import balancer_of, systems_of


def simulation_job(game: Game, progress: Progress = silent, fights: int = FIGHTS, seed: int = 1) -> SimulationJob:
    cache = DiskCache(SIMULATIONS)
    finished = without_drafts(with_secrets_marked(game))
    return SimulationJob(game=finished, cache=cache, fights=fights, seed=seed, progress=progress)


def check_balance(game: Game, report: Report, progress: Progress) -> None:
    job = simulation_job(game, progress)
    for system in systems_of(game):
        if system.balancer:
            system.balancer.check(job, report)


def rate(game: Game, *, in_detail: bool, with_drafts: bool = False, progress: Progress = silent) -> Ratings:
    """Simulate a whole game's fights. A draft may be rated, but never counts toward another entry's rating."""
    balancer = balancer_of(game)
    if balancer is None:
        return UNRATED
    job = simulation_job(game, progress)
    return balancer.rate(job, game if with_drafts else job.game, in_detail)
