"""Reads the releases that a game's playtests were played with."""

from collections.abc import Iterable

from builder.load.releases import game_of, read_release, releases_in
from builder.model.game import Game
from builder.model.playtests import Playtest
from builder.pipeline.rating import simulation_job
from builder.simulation.calibration.versions import version_among
from builder.systems.listed import readers


def releases_played(game: Game, playtests: Iterable[Playtest]) -> dict[str, Game]:
    """Give each release that a record names, by its version. They can be simulated, but their folders are gone."""
    stated = {playtest.version for playtest in playtests if playtest.version}
    paths = {heading.version: path for path, heading in releases_in(game.folder).items()} if stated else {}
    named = {version_among(typed, paths) for typed in stated}
    games = {}
    for version, path in paths.items():
        if version in named:
            with game_of(read_release(path), readers()) as released:
                games[version] = simulation_job(released).game
    return games
