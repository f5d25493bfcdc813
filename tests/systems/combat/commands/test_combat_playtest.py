"""`playtest`, for a game with combat: its working must come to what the simulator did."""

import pytest

from builder.systems.combat.balance.narration import narrator, working
from builder.systems.combat.sim.fights import tell
from tests.play.combat.games import EVERYTHING
from tests.systems.combat.games import BARROW, BLADE, game_named, matchup
from tests.systems.combat.sim import made_up


class Checked(working.Working):
    """Keeps what each whole expression came to."""

    every = ()

    def __init__(self, **given):
        super().__init__(**given)
        self.depth = 0
        self.values = []
        self.every.append(self)

    def value(self, node):
        self.depth += 1
        found = super().value(node)
        self.depth -= 1
        if not self.depth:
            self.values.append(found.value)
        return found


def hold_to_the_simulator(fight, story, monkeypatch):
    monkeypatch.setattr(Checked, "every", [])
    monkeypatch.setattr(narrator, "Working", Checked)
    dice = []
    monkeypatch.setattr(working, "die_in_words", lambda die: dice.append(die) or "<die>")
    lines = [line for lines in narrator.narrate(fight, story).rounds for line in lines]
    worked = [
        event
        for event in story.events
        if event.what in ("start", "step") or (event.what in ("order", "out") and event.step is None)
    ]
    for event, one in zip(worked, Checked.every, strict=True):
        assert list(one.faces) == []
        values = one.values
        if event.what == "start":
            continue
        named = len(values) - len(event.changes)
        if event.holds:
            assert values[named - len(event.lets) : named] == [value for _, value in event.lets]
        if named > len(event.lets):
            assert bool(values[0]) == event.holds
        for amount, change in zip(values[named:], event.changes, strict=True):
            is_at_a_limit = change.after in (0, one.scene.full[change.fighter][change.track])
            moved = abs(change.after - change.before)
            assert moved == max(0, amount) or (is_at_a_limit and moved < amount)
    assert "".join(lines).count("<die>") == len(dice) > 0


@pytest.mark.parametrize("seed", range(3))
def test_the_working_agrees_with_the_simulator(game, monkeypatch, seed):
    fights = [
        matchup(game(EVERYTHING), "Shrine"),
        matchup(game_named("blade"), "War Band"),
        matchup(game_named("barrow"), "The Court"),
    ]
    for fight in fights:
        hold_to_the_simulator(fight, tell(fight, tactics="plain", gm="typical", seed=seed), monkeypatch)


def test_a_fight_reads_like_the_rules():
    hit = made_up.move(
        made_up.step(let={"a": "2d[4]kh1 + 1"}),
        made_up.step("a > 9 and foe", lose={"hp": 99}),
        made_up.step("a >= target.armour", lose={"hp": "action.damage - (1 if round = 1 else 0)"}),
    )
    hero = made_up.fighter(6, made_up.action("d[3] + 2"), armour=9)
    foe = made_up.fighter("2d[4]", made_up.action(), armour=5)
    fight = made_up.fight(hero, foe, made_up.rules(hit))
    told = narrator.narrate(fight, made_up.told(fight))
    assert told.rounds[0] == ["One 1 has 6 hp.", "One 2 has 8 hp (2d[4] [4, 4]).", "The party goes first."]
    assert told.rounds[1] == [
        "One 1 uses Act on One 2:",
        "  a is 5: 2d[4]kh1 [4, 4, keeping 4] + 1",
        "  a [5] >= target.armour [5]? Yes.",
        "  One 2 loses 4 hp (8 → 4): action.damage (d[3] [3] + 2) - (1, as round [1] = 1)",
        "One 2 uses Act on One 1:",
        "  a is 5: 2d[4]kh1 [4, 4, keeping 4] + 1",
        "  a [5] > 9? No.",
        "  a [5] >= target.armour [9]? No.",
        "  Nothing comes of it.",
    ]
    assert told.rounds[2][-1] == "  One 2 is out, as hp [0] = 0."
    assert told.standing == ["One 1 stands, with 6 of 6 hp.", "One 2 is out, with 0 of 8 hp."]


def test_the_seed_picks_the_fight(hexwright):
    first, again, other = (hexwright("playtest", "Wight", BARROW, "--seed", seed).out for seed in (5, 5, 6))
    assert first == again != other
    assert first.startswith("Digger, Poacher and Friar against Wight.")
    data = hexwright("playtest", "Wight", BARROW, "--seed", 5, "--json").json
    assert f"The fight is {data['ending']} after {len(data['rounds']) - 1} round" in first


def test_it_tells_of_one_party(hexwright):
    assert "one size, such as 3" in hexwright("playtest", "War Band", BLADE, "--party", "3-5").err


def test_a_miss_is_told_though_it_costs_the_attacker():
    shot = made_up.move(
        made_up.step(let={"a": "97"}),
        made_up.step("a <= 50", let={"b": "3"}, lose={"hp": "b"}),
        made_up.step("b > 2", lose={"hp": 1}),
        made_up.step("a >= 96", lose={"hp": 1}, who="me"),
    )
    fighter = made_up.fighter(2, made_up.action())
    fight = made_up.fight(fighter, fighter, made_up.rules(shot))
    assert narrator.narrate(fight, made_up.told(fight)).rounds[1][1:5] == [
        "  a is 97",
        "  a [97] <= 50? No.",
        "  a [97] >= 96? Yes.",
        "  One 1 loses 1 hp (2 → 1)",
    ]
