"""A character is saved, a changed game is published at the same address, and the player comes back."""

import yaml

from tests.play.publishing import LIST, SHEET, changed

FIRST = {
    "game.yaml": """
title: Lamps
version: "1.0"
facets: [Daring, Wit, Heart, Guile, Patience]
flower: {hexes: 7}
encounters: {dice: pool, opening: false, advances: 3, goals: [Banish, Console]}
characters: {skills: 2, specialty: false, spell_pieces: false, signature_spell: false, lesson: false, key: false}
""",
    "classes.yaml": "- {name: Warden, skills: Climbing}\n- {name: Mourner}",
    "skills.yaml": "- {name: Climbing}\n- {name: Tending}",
    "abilities.yaml": """
- {name: Flare, effects: {extra_dice: 2}, uses: 3 per arc}
- {name: Last Light of McCoy, season: 2}
- {name: Dirge}
""",
    "items.yaml": "- {name: Oil Flask, effects: {restore_magic: 3}, cost: {dots: 1}}\n- {name: Pole}",
    "emotions.yaml": "- {name: Fear, steps: [Unease, Fright, Dread]}",
    "encounters.yaml": """
- name: Snuffer
  goals: {Banish: 2, Console: 3}
  actions: [{name: Pinch, cost: 1, block: Daring, uses: 1}]
""",
    "kinds/characters.yaml": """
fields:
  debts: text
  calling: [Scout, Witch]
  weapons: {list: true, fields: {name: text, notes: text}}
  gear: {type: items, list: true}
""",
    "characters.yaml": """
name: Wren
class: Warden
facets: {Daring: 3, Guile: 2}
skills: Tending
abilities: Flare
items: Oil Flask
history: [{arc: One, raise: Guile}, {finale: Dawn, ability: Last Light of McCoy}]
flower: [[{item: Oil Flask, dots: 1}, Fright], [Climbing, ., .], [., .]]
debts: Two crowns
calling: Witch
weapons: [{name: Sling, notes: Frayed}]
gear: [Oil Flask, Pole]
""",
}
WITHOUT_WREN = {name: text for name, text in FIRST.items() if name != "characters.yaml"}
# By hand, so that each id changes with its name.
RENAMED = changed(
    WITHOUT_WREN,
    ("name: Flare, effects: {extra_dice: 2}", "name: Blaze, aliases: Flare, effects: {extra_dice: 3}"),
    ("name: Warden", "name: Keeper, aliases: Warden"),
    ("name: Oil Flask", "name: Lamp Oil, aliases: Oil Flask"),
    ("name: Snuffer", "name: Douser\n  aliases: Snuffer"),
    ("Daring", "Courage"),
    ("Banish", "Expel"),
    ("Fright", "Terror"),
    ("debts:", "owed:"),
    ("notes:", "remarks:"),
    ("title: Lamps", "title: Wicks"),
    (
        'version: "1.0"',
        """version: "1.1"
renamed:
  facets: {Daring: Courage}
  goals: {Banish: Expel}
  steps: {Fright: Terror}
  fields: {characters.debts: characters.owed, characters.weapons.notes: characters.weapons.remarks}""",
    ),
)
CUT = changed(
    WITHOUT_WREN,
    ("- {name: Flare, effects: {extra_dice: 2}, uses: 3 per arc}\n- {name: Last Light of McCoy, season: 2}", ""),
    ("- {name: Warden, skills: Climbing}", ""),
    ("- {name: Oil Flask, effects: {restore_magic: 3}, cost: {dots: 1}}", ""),
    ("{name: Fear, steps: [Unease, Fright, Dread]}", "{name: Joy, steps: [Cheer]}"),
    ("Guile", "Luck"),
    ("  debts: text\n", ""),
    ("Witch", "Thief"),
    (", notes: text", ""),
)


def play_wren(host):
    you = host.publish(FIRST).open(SHEET)
    you.press("Play Wren")
    you.press("Use", within="Flare")
    you.press("Dots on Oil Flask +1")
    return you


def test_a_sheet_and_its_older_file_follow_every_rename(host):
    you = play_wren(host)
    older = you.export()
    host.publish(RENAMED)
    you.open(SHEET).sees(
        "The game has changed since version 1.0",
        *(f"{was} is now called {now}." for was, now in [("Flare", "Blaze"), ("Daring", "Courage"), ("Debts", "Owed")]),
        "Fright is now called Terror.",
        "Blaze now reads “+3 dice",
        "It was “+2 dice",
        at=".news",
    )
    assert "No longer in the game" not in you.text()
    you.sees("2 left", "Keeper")
    assert (you.typed("Owed"), you.typed("Remarks"), you.number("Dots on Lamp Oil")) == ("Two crowns", "Frayed", "1")
    newer = you.export()
    data = yaml.safe_load(newer)
    assert (data["facets"], data["gear"]) == ({"Courage": 3, "Guile": 2}, ["Lamp Oil", "Pole"])
    assert data["flower"][0] == [{"item": "Lamp Oil", "dots": 1}, {"emotion": "Terror"}]
    assert data["history"][1]["ability"] == "Last Light of McCoy"
    assert host.errors_with(RENAMED, newer) == []

    you.press("I have read this")
    assert "The game has changed" not in you.open(SHEET).text()
    host.forget_everything()
    you.open(LIST).import_file(host.file(older))
    you.sees("Blaze")
    assert yaml.safe_load(you.export()) == data | {"id": yaml.safe_load(older)["id"]}


def test_the_tracker_asks_before_it_replaces_what_a_player_has_changed(host):
    you = play_wren(host)
    you.open("play/tracker.html").press("Wren", within="Your Characters")
    you.press("Health −1")
    you.open(SHEET).choose("Something to carry", "Pole")
    you.press("Add", within="Notes")
    you.open("play/tracker.html").press("Abilities and sheet", "Copy to their sheet", "Keep that, and copy the rest")
    data = yaml.safe_load(you.open(SHEET).export())
    assert (data["health"], data["items"]) == (9, ["Oil Flask", "Pole"])


def test_an_older_file_is_fitted_to_less_health_and_may_be_kept_as_a_second_character(host):
    you = play_wren(host)
    you.press("Health −1")
    older = you.export()
    host.publish(changed(FIRST, ("title: Lamps", "title: Lamps\nhealth: 6")))
    you.open(SHEET).press("Health −1")
    you.open(LIST).import_file(host.file(older))
    you.press("Keep both")
    assert you.number("Health") == "6"
    assert yaml.safe_load(you.export())["id"] != yaml.safe_load(older)["id"]


def test_the_news_is_in_view_on_a_phone(host):
    you = play_wren(host)
    host.page.set_viewport_size({"width": 375, "height": 600})
    host.publish(RENAMED)
    you.open(LIST).press("Open", within="Wren")
    you.sees("Flare is now called Blaze.", at=".news")
    assert 0 < host.page.locator(".news h2").bounding_box()["y"] < 300


def test_what_is_gone_stays_by_name_in_the_sheet_and_the_file_and_comes_back(host):
    you = play_wren(host)
    whole = you.export()
    host.publish(CUT)
    gone = ["Warden", "Flare", "Last Light of McCoy", "Oil Flask", "Fright", "Guile", "Two crowns", "Witch", "Frayed"]
    you.open(SHEET).sees(*gone, at=".gone-things")
    you.sees("Flare is no longer in the game.", "Debts is no longer in the game.", at=".news")
    assert "breaks the rules" not in you.text()
    you.press("I have read this")
    assert "The game has changed" not in you.open(SHEET).text()
    cut = you.export()
    assert host.errors_with(CUT, cut) == []
    assert set(gone) - {one["value"] for one in yaml.safe_load(cut)["no_longer_in_game"]} == set()

    host.publish(FIRST)
    you.open(SHEET).sees("Flare is in the game again.", "2 left")
    returned = yaml.safe_load(you.export())
    # The Skill of the class that was lost has become the character's own.
    assert returned == yaml.safe_load(whole) | {"skills": ["Tending", "Climbing"]}

    for file in (cut, whole):
        host.publish(CUT)
        host.forget_everything()
        you.open(LIST).import_file(host.file(file))
        you.sees(*gone, at=".gone-things")
        host.publish(FIRST)
        assert yaml.safe_load(you.open(SHEET).export()) | {"id": ""} == returned | {"id": ""}


def test_a_field_that_changes_its_shape_loses_nothing(host):
    you = play_wren(host)
    reshaped = changed(
        WITHOUT_WREN,
        ("debts: text", "debts: {fields: {sum: number}}"),
        ("gear: {type: items, list: true}", "gear: items"),
        ("calling: [Scout, Witch]", "calling: {type: text, list: true}"),
    )
    host.publish(reshaped)
    you.open(SHEET).type("Sum", "4")
    you.sees("Debts Two crowns", "Gear Oil Flask; Pole", at=".gone-things")
    assert you.typed("Calling") == "Witch"
    assert host.errors_with(reshaped, you.export()) == []
    you.press("Remove Debts")
    assert "Two crowns" not in you.export()


def test_a_running_fight_follows_renames(host):
    gm = play_wren(host).open("play/tracker.html")
    gm.press("Wren", within="Your Characters")
    gm.press("Start Snuffer")
    gm.run(
        """() => {
          const key = Object.keys(localStorage).find((one) => one.includes(".tracker."));
          const saved = JSON.parse(localStorage[key]);
          saved.state.fight.progress = {Banish: 2};
          saved.state.fight.taken = {0: 1};
          saved.state.party[0].blocked = ["Daring"];
          localStorage[key] = JSON.stringify(saved);
        }"""
    )
    host.publish(changed(RENAMED, ("actions: [", "actions: [{name: Hiss, cost: 1, damage: 1}, ")))
    gm.open("play/tracker.html").sees("Douser", "Blocked: Courage")
    gm.press("Health −1", within="Wren")
    state = gm.run("() => JSON.parse(Object.entries(localStorage).find(([key]) => key.includes('.tracker.'))[1]).state")
    assert (state["fight"]["progress"], state["fight"]["taken"]) == ({"Expel": 2}, {"1": 1})
    for member in (state["party"][0], state["fight"]["before"][0]):
        assert (member["used"], member["dots"]) == ({"abilities/blaze": 1}, {"lamp-oil": 1})
        assert member["who"]["facets"] == {"Courage": 3, "Guile": 2}


def test_a_flower_that_is_switched_off_hands_over_its_things(host):
    you = play_wren(host)
    flowerless = changed(WITHOUT_WREN, ("flower: {hexes: 7}", "checks: pool\nhealth: 8"))
    host.publish(flowerless)
    you.open(SHEET).sees("There is no hex for Fright", "Health: 10 → 8.", at=".news")
    exported = you.export()
    assert (yaml.safe_load(exported)["items"], yaml.safe_load(exported)["emotions"]) == (["Oil Flask"] * 2, ["Fright"])
    assert host.errors_with(flowerless, exported) == []
