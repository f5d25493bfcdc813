"""A game's fights, answered from the cache if they can be."""

from typing import Self

from builder.model.work import remember
from builder.simulation.bands import RatingLimits, possible_ratings, rating
from builder.simulation.job import SimulationJob
from builder.simulation.tactics import Gm, Tactics
from builder.systems.combat.balance.lineups import Lineup
from builder.systems.combat.balance.results import Result
from builder.systems.combat.load.fighters import matchup_of
from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.game import rules_of
from builder.systems.combat.model.results import Figures, Story


class Simulator(SimulationJob):
    """Its methods raise CannotFight for a fight that cannot be set up, and CannotPlay for one that cannot be played."""

    def as_in_check(self) -> Self:
        """Give the simulator with the usual number of fights and the usual seed."""
        return type(self)(game=self.game, cache=self.cache, progress=self.progress)

    @property
    def table(self) -> Tactics:
        """The tactics that the game's ratings go by."""
        return rules_of(self.game).balance.table

    @property
    def limits(self) -> RatingLimits:
        return rules_of(self.game).balance.ratings

    def slips(self, tactics: Tactics) -> float:
        return rules_of(self.game).balance.slips if tactics == "practised" else 0.0

    def matchup(self, lineup: Lineup) -> Matchup:
        return matchup_of(self.game, lineup.foes, lineup.party)

    def figures(
        self, matchup: Matchup, tactics: Tactics | None = None, gm: Gm = "typical", fights: int | None = None
    ) -> Figures:
        from builder.systems.combat.sim.fights import fingerprint, simulate  # NumPy is slow to import

        played = tactics or self.table
        count = fights or self.fights
        slips = self.slips(played)

        def simulated() -> Figures:
            return simulate(matchup, tactics=played, gm=gm, fights=count, seed=self.seed, slips=slips)

        key = ("combat", fingerprint(matchup), played, gm, count, self.seed, slips)
        return remember(self.cache, key, Figures, simulated)

    def result(
        self, lineup: Lineup, tactics: Tactics | None = None, gm: Gm = "typical", fights: int | None = None
    ) -> Result:
        """Simulate and rate a fight. By default, it is the result that `check`, `balance` and the card all go by."""
        figures = self.figures(self.matchup(lineup), tactics, gm, fights)
        return Result(
            encounter=lineup.encounter,
            foes=dict(lineup.foes),
            members=lineup.party,
            tactics=tactics or self.table,
            gm=gm,
            figures=figures,
            rating=rating(figures, self.limits),
            ratings=possible_ratings(figures, self.limits),
        )

    def story(self, matchup: Matchup, tactics: Tactics, gm: Gm, seed: int, number: int = 0) -> Story:
        from builder.systems.combat.sim.fights import tell  # NumPy is slow to import

        return tell(matchup, tactics=tactics, gm=gm, seed=seed, number=number, slips=self.slips(tactics))
