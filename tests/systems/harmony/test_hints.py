"""Hints for likely mistakes in effects and parties."""

import pytest

from tests.helpers import problems

GAME = {
    "game.yaml": "{title: T, encounters: {dice: elemental}}",
    "emotions.yaml": "{name: Anger, steps: [Irritation, Anger, Fury]}",
    "characters.yaml": "[{name: Ila}, {name: Amos}]",
}
ENCOUNTER = "{name: Wolf, goals: {Destroy: 3}, actions: [{name: Howl, cost: 1, calm: any}]}"


def charm(effects):
    return {"items.yaml": f"name: Charm\neffects: {effects}"}


@pytest.mark.parametrize(
    ("files", "hint"),
    [
        (charm("{attuned: [Fire, Water]}"), "effects: [{attuned: …}, {attuned: …}]"),
        (charm("{stir: [Anger]}"), "type one name, with no brackets"),
        (charm("{stir: any}"), 'a name is needed here, and not "any"; choose from Anger'),
        (charm("{calm: all}"), 'and not "all"; choose from "any" or Anger'),
        (charm("{calm: 1}"), 'and not a number; choose from "any" or Anger'),
        ({"encounters.yaml": ENCOUNTER}, 'and not "any"; choose from Anger'),
        ({"game.yaml": "{title: T, balance: {party: 3}}"}, "and not a number; choose from Ila or Amos"),
        ({"game.yaml": "{title: T, balance: {party: Ila and Amos}}"}, "type [Ila, Amos]"),
        (charm("{extra_dice: 1, per: Anger}"), 'type "per: step" and "feeling: Anger"'),
        (charm("{extra_dice: 1, adjacent: Anger}"), 'did you mean "next_to"?'),
    ],
)
def test_the_hint_leads_to_what_was_meant(folder, files, hint):
    (error,) = [found for found in problems(folder(GAME | files)) if found.severity == "error"]
    assert hint in error.hints[0]


@pytest.mark.parametrize(
    "effects", ["[{attuned: Fire}, {attuned: Water}]", "{extra_dice: 1, per: step, feeling: Anger}"]
)
def test_what_a_hint_offers_is_accepted(folder, effects):
    assert [found for found in problems(folder(GAME | charm(effects))) if found.severity == "error"] == []
