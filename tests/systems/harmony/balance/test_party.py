import pytest

from builder.systems.harmony.model.game import all_adventures, all_encounters
from tests.helpers import html_text, simulator_for

BLANK_ROWS = "[., ., ., .], [., ., ., ., .], [., ., ., .], [., ., .]"
FILES = {
    "encounters.yaml": """
        - {name: Wolf, goals: {Destroy: 4}, actions: [{name: Bite, cost: 4, damage: 3}]}
        - {name: Pack, party: 3, goals: {Destroy: 4}}
    """,
    "adventures.yaml": "{name: Hunt, scenes: [Wolf]}",
    "items.yaml": "[{name: Axe, effects: {extra_successes: 2}}, {name: Cloak, effects: {prevent_damage: 1}}]",
    "emotions.yaml": "{name: Anger, steps: [Vexation, Anger], effects: {extra_dice: 1, per: step}}",
    "characters.yaml": f"""
        - {{name: Zed the Traitor, audience: gm, items: [Cloak]}}
        - {{name: Sketch, draft: true, items: [Cloak]}}
        - {{name: Ila, flower: [[Axe, Anger, .], {BLANK_ROWS}]}}
        - {{name: Amos, items: [Cloak]}}
    """,
}


def with_balance(settings):
    return FILES | {"game.yaml": f"title: Test\nbalance: {{{settings}}}"}


def party_of(game, encounter=0):
    return simulator_for(game).party_for(all_encounters(game)[encounter])


def things(party):
    return [[power.id for power in member.powers] for member in party]


def test_the_standard_party_carries_in_turn_what_players_can_see(game):
    party = party_of(game(FILES))
    assert things(party) == [["axe", "anger"], ["cloak"]] * 2
    assert party[2].state.hexes[1].step == 2
    assert party[0].fighter.facets == (3, 2, 2, 2, 1)


def test_a_character_who_is_hidden_with_their_class_lends_nothing(game):
    files = {"classes.yaml": "{name: Spy, audience: gm}", "characters.yaml": "{name: Zed, class: Spy, items: [Cloak]}"}
    assert things(party_of(game(FILES | files))) == [[]] * 4


def test_a_party_that_carries_nothing_is_that_of_a_game_with_no_characters(game):
    assert party_of(game(with_balance("carries: false"))) == party_of(game(FILES | {"characters.yaml": "[]"}))


def test_an_edit_to_a_character_changes_the_figures(hexwright, folder):
    def toll(files):
        flags = ["--encounter", "wolf", "--party", 4, "--fights", 300, "--json"]
        return hexwright("balance", folder(files), *flags).json["results"][0]["toll"]

    assert toll(FILES) < toll(FILES | {"characters.yaml": FILES["characters.yaml"].replace("Axe", ".")})


def test_a_named_party_gives_its_size_to_what_states_none(game):
    loaded = game(with_balance("party: [Ila, Amos]"))
    assert [member.name for member in party_of(loaded)] == ["Ila", "Amos"]
    assert [member.name for member in party_of(loaded, encounter=1)] == ["Ila", "Amos", "Ila 2"]
    assert all_adventures(loaded)[0].party == 2


def test_a_named_party_plays_as_it_does_when_a_flag_names_it(hexwright, folder):
    source = folder(with_balance("party: [Ila, Amos]"))
    flags = ["--encounter", "wolf", "--fights", 300, "--json"]
    by_size, by_name = (hexwright("balance", source, "--party", party, *flags).json for party in (2, "ila,amos"))
    assert by_size == by_name
    assert "names its own" in hexwright("balance", source, "--season", 2).err


def test_a_new_name_reaches_the_named_party(hexwright, folder):
    source = folder(with_balance("party: [Ila, Amos]"))
    hexwright("rename", "Ila", "Isla", source)
    assert "party: [Isla, Amos]" in (source / "game.yaml").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("settings", "edition", "line"),
    [
        ("", "full", "a rested party that carries what the ready-made characters carry."),
        ("carries: false", "full", "a rested party that carries nothing."),
        ("party: [Ila, Zed the Traitor]", "full", "a party made up of Ila and Zed the Traitor."),
        ("party: [Ila, Zed the Traitor]", "players", "a party of ready-made characters."),
    ],
)
def test_the_rules_say_what_party_the_ratings_are_for(built, settings, edition, line):
    out = built(with_balance(settings), "site", "data", edition=edition, balance=False)
    texts = [path for path in out.rglob("*") if path.suffix in (".html", ".json", ".js")]
    assert any(f"Ratings are for {line}" in html_text(path) for path in texts if path.suffix == ".html")
    assert any(b"traitor" in path.read_bytes().lower() for path in texts) == (edition == "full")
