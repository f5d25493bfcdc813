"""How a fight stands at one of its events."""

from builder.systems.combat.model.fighters import Matchup
from builder.systems.combat.model.results import Event
from builder.systems.combat.model.rules import FightFact, TrackValue


class Scene:
    def __init__(self, matchup: Matchup) -> None:
        self.fighters = (*matchup.party, *matchup.foes)
        self.tracks = [[0] * len(matchup.rules.tracks) for _ in self.fighters]
        self.full = [list(tracks) for tracks in self.tracks]
        self.out: set[int] = set()
        self._party_size = len(matchup.party)
        self._round = 0

    def follow(self, event: Event) -> None:
        self._round = event.round
        for change in event.changes:
            self.tracks[change.fighter][change.track] = change.after
            if event.what == "start":
                self.full[change.fighter][change.track] = change.after
        if event.what == "out" and event.holds and event.fighter is not None:
            self.out.add(event.fighter)

    def is_foe(self, fighter: int) -> bool:
        return fighter >= self._party_size

    def track(self, name: TrackValue, fighter: int) -> int:
        values = self.full if name.is_full else self.tracks
        return values[fighter][name.track]

    def fact(self, fact: FightFact, fighter: int) -> int:
        everyone = set(range(len(self.fighters)))
        side = {other for other in everyone if self.is_foe(other) == self.is_foe(fighter)}
        facts = {
            "round": self._round,
            "foe": int(self.is_foe(fighter)),
            "allies": len(side - self.out),
            "fallen": len(side & self.out),
            "enemies": len(everyone - side - self.out),
        }
        return facts[fact]
