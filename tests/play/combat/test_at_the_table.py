"""A GM runs fights of a combat game, by the names on the page."""

import json

import pytest

from builder import build_game
from builder.systems.combat.sim.fights import tell
from tests.browser import too_small, violations
from tests.helpers import problems
from tests.play.publishing import changed
from tests.systems.combat.games import BARROW, BLADE, copy_of, game_named, matchup

TRACKER = "play/tracker.html"
PHONE = {"viewport": {"width": 320, "height": 640}}
SAVES = "() => Object.fromEntries(Object.entries(localStorage).filter(([key]) => !/\\.(combat|home)\\./.test(key)))"


@pytest.fixture(scope="module")
def barrow(tmp_path_factory):
    out = tmp_path_factory.mktemp("barrow")
    assert build_game(BARROW, out, only=["site"], balance=False).ok
    return out / "site"


def type_dice(gm, *throws):
    for typed in throws:
        gm.page.fill(".turn form input", str(typed))
        gm.page.keyboard.press("Enter")


def open_fighter(gm, name):
    gm.click(gm.page.query_selector(f'.fighters li summary:has(b:text-is("{name}"))'))


def correct(gm, name, track, how, amount):
    gm.type(f"How much {track}", str(amount), within=name)
    gm.press(how, within=name)


def test_a_simulated_fight_is_played_with_its_dice_undone_and_recorded(player, barrow, tmp_path):
    fight = matchup(game_named("barrow"), "The Court")
    stories = (tell(fight, tactics="plain", gm="typical", seed=seed) for seed in range(50))
    story = next(story for story in stories if story.rounds == 3)
    names = ["Digger", "Poacher", "Friar", "Wight", "Grave Rat 1", "Grave Rat 2", "Grave Rat 3"]
    gm = player(barrow, "encounters/the-court.html", **PHONE)
    gm.press("Run it in the tracker", "Everyone", "Start The Court")
    seen = [gm.text(".fighters")]
    for event in story.events:
        if event.what == "action" and gm.page.query_selector('[aria-label="Target"]'):
            gm.sees(f"{names[event.fighter]}’s turn", at=".turn")
            gm.press(names[event.target], within="Target")
        type_dice(gm, *(" ".join(map(str, throw.faces)) for throw in event.throws))
        if event.what == "round" and event.round == 2:
            gm.reload()
        if event.throws:
            seen.append(gm.text(".fighters"))
    gm.sees(f"in round {story.rounds}.", at=".verdict")

    gm.press("Keep a record of this fight")
    gm.type("Notes", "It was: close")
    record = gm.run("() => document.querySelector('.record').textContent")
    is_won = str(story.result == "won").lower()
    assert "- encounter: The Court\n  foes: {Wight: 1, Grave Rat: 3}\n  party: [Digger, Poacher, Friar]\n" in record
    assert f"won: {is_won}\n  rounds: {story.rounds}\n  toll: {round(100 * story.toll)}\n" in record
    with_record = copy_of("barrow", tmp_path / "game", {"playtests.yaml": record})
    assert [found for found in problems(with_record) if found.span.file == "playtests.yaml"] == []
    assert violations(gm.page) == []

    undone = [seen[-1]]
    while gm.text(".last-move b") != "The Court begins.":
        gm.press("Undo")
        undone.append(gm.text(".fighters"))
    assert list(dict.fromkeys(reversed(undone))) == list(dict.fromkeys(seen))
    gm.press(*["Redo"] * (len(undone) - 1))
    assert gm.text(".fighters") == seen[-1]


def test_a_fight_of_ones_own_is_corrected_by_hand_beside_a_sheet(player, barrow):
    gm = player(barrow, "play/character.html", **PHONE)
    gm.press("Play Digger")
    sheets = gm.run(SAVES)
    assert "Digger" in json.dumps(sheets)

    gm.open(TRACKER).choose("What to run", "A fight of your own")
    assert gm.is_refused("Start")
    gm.choose("Someone to add", "Wight", within="Foes")
    gm.press("Add", "Wight +1", within="Foes")
    gm.press("Poacher −1", "The party")
    assert violations(gm.page) + too_small(gm.page) == []
    gm.press("Start")

    gm.sees("Digger’s turn", "d20 > DEX 9: what does d20 show?", at=".turn")
    type_dice(gm, 21)
    gm.sees("A d20 cannot show 21.")
    type_dice(gm, 10, 3)
    gm.sees("Mace on Wight 1", at=".turn")
    gm.press("Wight 2", within="Target")
    open_fighter(gm, "Wight 2")
    assert violations(gm.page) + too_small(gm.page) == []
    correct(gm, "Wight 2", "HP", "Set", 1)
    gm.sees("Mace on Wight 2", at=".turn")  # now the weaker
    type_dice(gm, 8)
    gm.reload()
    gm.sees("Damage: d8 shows 8.", "d20 > Wight 2’s STR 10: what does d20 show?", at=".turn")
    gm.press("Take back the last dice")
    type_dice(gm, 2)
    gm.sees("Friar uses Mace on Wight 2. Damage: d8 shows 2. Nothing happens to Wight 2.", at=".last-move")

    gm.sees("Wight 1’s turn", at=".turn")
    gm.press("Pass")
    open_fighter(gm, "Wight 1")
    gm.press("STR", within="Wight 1")
    correct(gm, "Wight 1", "STR", "Lose", 99)
    gm.sees("Wight 1’s STR: 15 → 0. Wight 1 is out.", at=".last-move")
    correct(gm, "Wight 1", "STR", "Gain", 2)
    gm.sees("Wight 1 is back in the fight.", at=".last-move")
    gm.click(gm.page.query_selector(".turn .main"))
    gm.sees("Wight 2 uses Two Hands on", "Damage: 2d8kh1 shows", at=".last-move")
    open_fighter(gm, "Wight 2")
    gm.press("Put out of the fight", "Put out of the fight")
    gm.press("Keep a record of this fight")
    gm.sees("The party wins", "- foes: {Wight: 2} party: [Digger, Friar]", "toll:")
    gm.press("Bring back", within="Wight 2")
    gm.sees("’s turn", at=".turn")

    gm.open(f"{TRACKER}?encounter=nest").sees("The fight is still in the tracker.")
    gm.press("Start Nest")
    gm.sees("Grave Rat 5", at=".fighters")
    assert gm.run(SAVES) == sheets


def test_a_saved_fight_follows_the_game_or_says_why_not(host):
    files = {path.relative_to(BLADE).as_posix(): path.read_text(encoding="utf-8") for path in BLADE.rglob("*.yaml")}
    first = changed(files, ("d20 + speed", "party first"), ("7d10+20", "50"))
    gm = host.publish(first).open(f"{TRACKER}?encounter=under-the-bridge")
    gm.press("Start Under the Bridge", "Dice, and breaking off", "The party")
    gm.press("Troll", within="Target")
    type_dice(gm, 19, 4)
    gm.sees("Troll’s HP: 50 → 43.")

    troll = {"monsters.yaml": first["monsters.yaml"].splitlines()[-1], "encounters.yaml": "[]"}
    second = changed(
        first | troll,
        ("name: Troll,", "name: Ogre, aliases: Troll,"),
        ("HP", "Grit"),
        ("tracks: [Grit]", "tracks: [Grit, speed]"),
        ("title: Blade", "title: Blade\nrenamed: {fields: {heroes.HP: heroes.Grit}}"),
        ("rules: false", "rules: false\nterms: {fight_turn: 'Zug: {name}'}"),
        ("1d4+2", "1d12"),
    )
    host.publish(second).reload()
    gm.sees("The rules of combat have changed.", "speed is a new track", "Raider is no longer in the game")
    gm.press("Go on")
    gm.sees("Zug: Scout", "Grit 43/50")
    assert "Raider" not in gm.text(".fighters")
    type_dice(gm, 19, 12)
    gm.sees("Grit: 43 → 31.")

    nobody = {"monsters.yaml": "[]"}
    host.publish(second | nobody).reload()
    gm.sees("Under the Bridge cannot go on, because one side has nobody left.")
    host.publish(second).reload()
    gm.sees("Grit 31/50", "(2 of 2)")


def test_a_saved_fight_keeps_its_count_on_a_renamed_track_that_is_no_field(host):
    files = {path.relative_to(BLADE).as_posix(): path.read_text(encoding="utf-8") for path in BLADE.rglob("*.yaml")}
    tracks = "tracks: [HP, Stress]\n  each_turn: [{gain: {Stress: 7}}]"
    first = changed(files, ("d20 + speed", "party first"), ("tracks: [HP]", tracks))
    gm = host.publish(first).open(f"{TRACKER}?encounter=under-the-bridge")
    gm.press("Start Under the Bridge")
    gm.sees("Stress 7", at=".fighters")
    host.publish(changed(first, ("Stress", "Dread"))).reload()
    gm.sees("The rules of combat have changed.")
    assert "is a new track" not in gm.text()
    gm.press("Go on")
    gm.sees("Dread 7", at=".fighters")
