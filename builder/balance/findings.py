"""What `check` says about balance, for the party that each encounter is meant for."""

from functools import partial
from statistics import median

from builder.balance import changes
from builder.balance.changes import changed, described
from builder.balance.simulator import Simulator, rated_as
from builder.balance.swings import find_swing
from builder.balance.tuning import by_difficulty, difficulty_for, verified
from builder.balance.wording import give_or_take, in_figures
from builder.diagnostics import Report, counted
from builder.model.balance import RATINGS, Finding, Result
from builder.model.entries import Character, Encounter, Hex
from builder.model.work import remember
from builder.rules.chances import percent
from builder.rules.ruleset import ruleset_of
from builder.sim import intervals
from builder.sim.scenario import scenario_for

UNWINNABLE = 0.02
ENDLESS = 0.1
HARDLY_EVER = 0.1
FRAIL = 0.6


def find_imbalance(simulator: Simulator, report: Report) -> None:
    encounters = simulator.game.encounters if simulator.game.rules.encounters else []
    for encounter, findings in zip(
        encounters, simulator.each("Simulating", partial(_findings, simulator), encounters), strict=True
    ):
        for found in findings:
            report.warn(found.code, simulator.game.origin(encounter).span(*found.path), found.message, *found.hints)
    if simulator.game.rules.flower:
        _frail_flowers(simulator, report)


def _findings(simulator: Simulator, encounter: Encounter) -> list[Finding]:
    """Kept whole as well as fight by fight, since each rests on dozens of results."""
    party = simulator.party_for(encounter)
    fights = {goal: scenario_for(simulator.game.rules, encounter, goal, party, names=True) for goal in encounter.goals}
    key = ("findings", encounter.id, encounter.name, encounter.rating, fights, simulator.fights, simulator.seed)
    return remember(simulator.cache, key, list[Finding], lambda: _Findings(simulator, encounter).all())


class _Findings:
    def __init__(self, simulator: Simulator, encounter: Encounter) -> None:
        self.simulator, self.encounter, self.found = simulator, encounter, list[Finding]()
        self.results = simulator.goals(encounter)
        self.party = counted(encounter.party, "skilled character")

    def warn(self, code: str, path: tuple[str | int, ...], message: str, *hints: str) -> None:
        self.found.append(Finding(code, path, message, hints))

    def all(self) -> list[Finding]:
        self.rating()
        for result in self.results:
            if not self.hopeless(result):
                self.gap(result)
        self.turns()
        self.unaffordable()
        return self.found + find_swing(self.simulator, self.encounter, self.results)

    def rating(self) -> None:
        meant, easiest, encounter = self.encounter.rating, self.results[0], self.encounter
        if meant is None or meant in rated_as(self.results):
            return
        steps = by_difficulty(self.simulator, encounter, meant)
        mend = verified(self.simulator, encounter, steps, meant) if steps else None
        tune = f"hexwright tune {encounter.id} --to {meant}"
        hint = f"change {described(mend.changes)}\nfor other ways, run: {tune}" if mend else f"run: {tune}"
        message = f"{encounter.name} is meant to be {meant}, but is {easiest.rating} for {self.party}"
        figures = f"its easiest Goal is {easiest.goal}: {in_figures(easiest)}"
        self.warn("wrong-rating", ("rating",), message, figures, hint)

    def lower(self, result: Result, worst: str) -> str:
        def good(new: Result) -> bool:
            winnable = new.figures.win.value >= 0.5 and new.figures.stalemate.high < ENDLESS
            return winnable and RATINGS.index(new.rating) <= RATINGS.index(worst)

        change = difficulty_for(self.simulator, self.encounter, result.goal, False, good)
        return (
            f"change {described([change])}" if change else "no difficulty is low enough: take away a turn, or some harm"
        )

    def hopeless(self, result: Result) -> bool:
        figures, goal = result.figures, result.goal
        if figures.stalemate.low > ENDLESS:
            rounds = self.simulator.game.rules.balance.rounds
            code, what = (
                "endless-goal",
                f"ends in stalemate: {give_or_take(figures.stalemate)} are still open after {rounds} rounds",
            )
        elif figures.win.high < UNWINNABLE:
            code, what = "unwinnable-goal", f"is all but unwinnable: {in_figures(result)}"
        else:
            return False
        path = ("goals", goal, "difficulty")
        self.warn(code, path, f"for {self.party}, {goal} {what}", self.lower(result, "deadly"))
        return True

    def gap(self, result: Result) -> None:
        easiest = self.results[0]
        if RATINGS.index(result.ratings[0]) - RATINGS.index(easiest.ratings[-1]) <= 2:
            return
        message = f"{result.goal} is {result.rating} and {easiest.goal} is {easiest.rating}, so nobody will choose it"
        figures = f"{result.goal}: {in_figures(result)}\n{easiest.goal}: {in_figures(easiest)}"
        mend = self.lower(result, RATINGS[RATINGS.index(easiest.rating) + 2])
        self.warn("goal-gap", ("goals", result.goal, "difficulty"), message, figures, mend)

    def turns(self) -> None:
        encounter, easiest = self.encounter, self.results[0]
        if encounter.turns < encounter.party or encounter.party == 1 == encounter.turns:
            return
        fewer = changes.Change(("turns",), "turns", encounter.turns, max(1, encounter.party - 1))
        after = self.simulator.result(changed(encounter, [fewer]), easiest.goal)
        message = (
            f"{counted(encounter.turns, 'turn')} against a party of {encounter.party} gives the GM an action for each"
        )
        figures = f"{easiest.goal} is {easiest.rating}: {in_figures(easiest)}"
        mend = f"change {described([fewer])}, which makes it {after.rating}: {in_figures(after)}"
        self.warn("too-many-turns", ("turns",), message, figures, mend)

    def unaffordable(self) -> None:
        if not ruleset_of(self.simulator.game.rules).gm_pays:
            return
        # The longest fight fills the Challenge Pool most.
        counts = [max(column) for column in zip(*(result.figures.affordable for result in self.results), strict=True)]
        turns_taken = counts[0]
        for at, action in enumerate(self.encounter.actions if turns_taken else ()):
            share = intervals.share(counts[action.cost], turns_taken)
            if share.high < HARDLY_EVER:
                cost = max(cost for cost, count in enumerate(counts) if count >= turns_taken / 2)
                message = f"the Challenge Pool can pay for {action.name} in only {give_or_take(share)} of fights"
                hint = f"lower its cost to {cost}, which it pays in {percent(counts[cost] / turns_taken)}"
                self.warn(
                    "unaffordable-action",
                    ("actions", at, "cost"),
                    message,
                    hint,
                    "or raise the challenge",
                )


def _frail_flowers(simulator: Simulator, report: Report) -> None:
    # A flower that has been played in is worn by its story, and not by its design.
    fresh = [who for who in simulator.game.characters if who.flower and not who.history]
    if len(fresh) < 2:
        return
    lasts = dict(
        zip(
            (who.id for who in fresh),
            simulator.each("Wearing flowers", lambda who: simulator.wear(who.hexes, True).rolls, fresh),
            strict=True,
        )
    )
    for who in fresh:
        others = [rolls for id_, rolls in lasts.items() if id_ != who.id]
        if 0 < lasts[who.id].high < FRAIL * median(rolls.low for rolls in others):
            usual = median(rolls.value for rolls in others)
            own = give_or_take(lasts[who.id], False)
            message = f"{who.name} is spent after {own} careful rolls, and the others after about {usual:.0f}"
            report.warn(
                "frail-flower",
                simulator.game.origin(who).key_span("flower"),
                message,
                _sturdier(simulator, who, FRAIL * usual),
            )


def _sturdier(simulator: Simulator, who: Character, enough: float) -> str:
    hexes = list(who.hexes)
    middle = len(hexes) // 2
    bare = [at for at, hex_ in enumerate(hexes) if hex_.holds in ("empty", "affliction")]
    for count, at in enumerate(sorted(bare, key=lambda at: (hexes[at].holds == "empty", abs(at - middle))), 1):
        hexes[at] = Hex("item")
        if (rolls := simulator.wear(tuple(hexes), True).rolls).low >= enough:
            where = "in place of afflictions and in the empty hexes nearest the middle"
            return f"with {counted(count, 'more item')} {where}, it lasts {give_or_take(rolls, False)}"
    return "give it items with no dots, and emotions at their stronger steps"
