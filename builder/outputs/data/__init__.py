"""game.json: the checked game, for other programs."""

from builder.outputs.interface import Build, Output


class DataOutput(Output):
    part = "data"
    files = ("game.json",)

    def write(self, build: Build) -> None:
        from builder.outputs.data.game_json import game_json

        (build.folder / "game.json").write_bytes(game_json(build.game))
