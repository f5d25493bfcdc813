"""What a game with combat prints: its encounters, its foes' counts, the balance page and errata."""

import re

import pytest

from builder.diagnostics import Report
from builder.lookup.terms import our_labels
from builder.outputs.cards.listed import deck_for
from builder.outputs.pdf.medium import CardMedium
from builder.outputs.site.pages import Pages
from builder.pipeline.editions import cut_edition
from builder.pipeline.rating import simulation_job
from builder.pipeline.versions import side_by_side
from builder.systems.combat.balance.survey import rate_game
from builder.views.view import View
from tests.helpers import html_text, load, pdf_pages, problems
from tests.systems.combat.games import BLADE, copy_of, game_named

COUNTS = {"game.yaml": ("combat:", "combat:\n  print_counts: true")}
LINE = {"kinds/monsters.yaml": ("layout: stat block", 'line: "{HP} hits, armour {AC}"')}
SECRETS = {
    "monsters.yaml": ("name: Troll,", "name: Troll, id: warlord, audience: gm,"),
    "kinds/monsters.yaml": ("AC: whole number", "AC: {type: whole number, audience: gm}"),
    "heroes.yaml": ("name: Scout,", "name: Scout, audience: gm,"),
}


def edition_of(game, name="full"):
    """Rate a game by few fights, and cut an edition of it."""
    job = simulation_job(game, fights=250)
    return cut_edition(game, rate_game(job, job.game, in_detail=name == "full"), name, Report())


def site_of(game, name="full"):
    pages = Pages(edition_of(game, name), downloads=())
    return {path: str(pages.html(path)) for path in pages.pages}


def card_of(game, address):
    view = View(edition_of(game), CardMedium())
    entry = view.game.entries[address]
    return deck_for(view, view.game.kinds[entry.kind], [entry]).face(entry)


def test_an_encounter_has_its_rating_its_foes_and_a_box_for_each_point():
    page = site_of(game_named("barrow"))["encounters/the-court.html"]
    assert "Party 3 Deadly Wight HP 9, Armour 2, STR 15" in html_text(page)
    assert "3 × Grave Rat HP 2, STR 6" in html_text(page)
    assert page.count("<i></i>") == 9 + 15 + 3 * (2 + 6)
    assert "../gm/balance.html#the-court" in page
    assert "../play/tracker.html?encounter=the-court" in page


def test_a_foe_is_shown_by_its_kinds_own_line(tmp_path):
    card = card_of(load(copy_of("blade", tmp_path, changes=LINE)), "encounters/toll-bridge")
    assert "3 × Raider 2d8+2 (11) hits, armour 13 1" in html_text(card)
    assert card.count("<i></i>") == 3 * 11


def test_an_action_with_a_long_text_is_still_in_the_line(tmp_path):
    changes = {
        "kinds/monsters.yaml": ("name: text,", "name: text, text: text,"),
        "monsters.yaml": ("name: Axe,", f"name: Axe, text: {'long ' * 12},"),
    }
    card = card_of(load(copy_of("blade", tmp_path, changes=changes)), "encounters/toll-bridge")
    assert "Axe (Bonus 3, 1d6+1)" in html_text(card)


def test_a_crowd_fits_one_card_with_a_place_for_every_foe(built, tmp_path):
    source = copy_of("blade", tmp_path / "blade", {"encounters.yaml": "{name: Horde, foes: {Raider: 30, Troll: 8}}"})
    files = {path.relative_to(source).as_posix(): path.read_bytes() for path in source.rglob("*.yaml")}
    out = built(files, "cards", overrides=["print.cards.only=encounters"])
    card = pdf_pages(out / "cards/encounters.pdf")[0]
    assert (card.count("/11"), card.count("/58"), "continued" in card) == (30, 8, False)


def test_the_balance_page_ranks_the_foes_and_explains_each_encounter():
    page = site_of(game_named("blade"))["gm/balance.html"]
    troll, raider = (re.findall('aria-label="(.*?)"', row) for row in re.findall('(?s)<tr id="mon.*?</tr>', page))
    assert troll == ["Hard: 1", "Deadly: 2+"]
    assert raider[-2:] == ["Hard: 4–6", "Deadly: 7+"]
    assert "Guard, Scout, Brawler and Adept, against 3 × Raider." in html_text(page)
    assert "It counts as Deadly, because parties win less than 75% of the time." in html_text(page)


def test_counts_are_printed_only_if_asked_for(tmp_path):
    assert "Deadly" not in site_of(game_named("blade"))["monsters/troll.html"]
    site = site_of(load(copy_of("blade", tmp_path, changes=COUNTS)), "players")
    assert "How many Hard ×1, Deadly ×2" in html_text(site["monsters/troll.html"])
    assert "How many" not in site["heroes/guard.html"]
    assert "×2" not in site["encounters/under-the-bridge.html"]


def test_a_line_and_a_list_can_use_the_counts(tmp_path):
    line = {"kinds/monsters.yaml": ("layout: stat block", 'line: "{easy} for a stroll, {hard} to hurt, {deadly} kill"')}
    chapter = "# Big\n\n```list\nof: monsters\nwhere: {deadly: 3 or less}\ncolumns: [name, deadly]\n```"
    folder = copy_of("blade", tmp_path, {"rules/big.md": chapter}, COUNTS | line)
    assert problems(folder) == ()
    site = site_of(load(folder))
    assert "1 to hurt, 2 kill" in html_text(site["monsters/troll.html"])
    assert "How many Hard" not in html_text(site["monsters/troll.html"])
    assert re.findall(r"Troll 2|Raider", html_text(site["rules/big.html"])) == ["Troll 2"]


def test_a_box_on_art_can_show_a_count(tmp_path):
    art = '<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9"/>'
    card = "card: {art: art/frame.svg, boxes: {deadly: {at: [5, 5, 10, 10]}}}"
    changes = COUNTS | {"kinds/monsters.yaml": ("layout: stat block", card)}
    game = load(copy_of("blade", tmp_path, {"art/frame.svg": art}, changes))
    assert html_text(card_of(game, "monsters/raider")) == "7"


def test_players_see_no_hidden_fighter_and_no_field_of_the_gms(tmp_path):
    game = load(copy_of("blade", tmp_path, changes=SECRETS | COUNTS))
    site = site_of(game, "players")
    assert "gm/balance.html" not in site
    assert "3 × Raider HP 11 (2d8+2), Speed 1" in html_text(site["encounters/toll-bridge.html"])
    assert re.findall("(?i)troll|warlord|scout|balance.html", "".join(site.values())) == []


def test_an_encounter_that_players_may_see_leaves_out_its_hidden_foe(tmp_path):
    shown = {"encounters.yaml": ("name: Under the Bridge,", "name: Under the Bridge, audience: all,")}
    page = site_of(load(copy_of("blade", tmp_path, changes=SECRETS | shown)), "players")
    assert "Raider" in page["encounters/under-the-bridge.html"]
    assert re.findall("(?i)troll|warlord", "".join(page.values())) == []


def test_a_preview_may_hold_the_figures_of_foes_that_are_gone(tmp_path):
    ratings = edition_of(game_named("blade")).ratings
    changes = {"monsters.yaml": ("Troll", "Ogre"), "encounters.yaml": ("Troll", "Ogre")}
    edition = cut_edition(load(copy_of("blade", tmp_path, changes=changes)), ratings, "full", Report())
    page = Pages(edition, downloads=()).html("gm/balance.html")
    assert ("Raider" in page, "Troll" in page) == (True, False)


def test_every_label_can_be_translated(tmp_path):
    game = load(copy_of("blade", tmp_path, changes=COUNTS))
    terms = {key: " ".join(["сло*во,", *re.findall(r"\{\w+\}", words)]) for key, words in our_labels(game).items()}
    with (tmp_path / "game.yaml").open("a", encoding="utf-8") as settings:
        settings.write("terms:\n" + "".join(f'  {key}: "{words}"\n' for key, words in terms.items()))
    site = site_of(load(tmp_path))
    own = set(re.findall("[a-z]{2,}", "".join(path.read_text() for path in BLADE.rglob("*.yaml")).lower()))
    for path in ("gm/balance.html", "encounters/war-band.html", "monsters/troll.html", "lists/encounters.html"):
        assert set(re.findall("[a-z]{2,}", html_text(site[path]).lower())) - own <= {"monster", "monsters", "heroes"}
    assert "сло*во, ×2" in html_text(site["monsters/troll.html"])


def told(old, new, edition="full"):
    differences = side_by_side(old, new, {}, edition).comparison.differences()
    return {one.name: [*one.details, *map(str, one.rewordings)] for one in differences}


def test_errata_tell_of_changed_foes_and_rules(tmp_path):
    changes = {
        "encounters.yaml": ("Troll: 1, Raider: 1}", "Raider: 2}, party: [Guard, Adept]"),
        "game.yaml": ("d20 + speed", "sides"),
    }
    found = told(game_named("blade"), load(copy_of("blade", tmp_path, changes=changes)))
    assert found == {
        "Blade": ["The order of turns is sides (was d20 + speed)"],
        "Under the Bridge": ["2 × Raider (was 1)", "new: Party is Guard and Adept", "no longer: 1 × Troll"],
    }


def test_a_renamed_foe_is_not_told_as_a_new_one(tmp_path):
    new = load(copy_of("blade", tmp_path, changes={"monsters.yaml": ("name: Raider,", "name: Thug, aliases: Raider,")}))
    assert list(told(game_named("blade"), new)) == ["Thug"]


@pytest.mark.parametrize(("edition", "is_told"), [("full", True), ("players", False)])
def test_a_step_that_names_a_secret_is_told_only_to_the_gm(tmp_path, edition, is_told):
    old = load(copy_of("blade", tmp_path / "old", changes=SECRETS))
    harder = {"game.yaml": (">= target.AC", ">= target.AC + 2")}
    new = load(copy_of("blade", tmp_path / "new", changes=SECRETS | harder))
    assert ("AC" in str(told(old, new, edition))) == is_told
    assert told(old, old, edition) == {}


def test_a_step_that_names_a_secret_stays_withheld_after_a_rename(hexwright, tmp_path):
    old = load(copy_of("blade", tmp_path / "old", changes=SECRETS))
    source = copy_of("blade", tmp_path / "new", changes=SECRETS)
    assert hexwright("rename", "AC", "Warding", source).status == 0
    assert "The move" not in str(told(old, load(source), "players"))


def test_the_stronger_foe_has_the_longer_deadly_band():
    page = site_of(game_named("blade"))["gm/balance.html"]
    troll, raider = (
        list(map(float, re.findall("width:(.*?)%", row))) for row in re.findall('(?s)<tr id="mon.*?</tr>', page)
    )
    assert troll[-1] > raider[-1]
    assert sum(troll) == pytest.approx(sum(raider), abs=0.1)


def test_a_number_before_the_name_of_a_track_is_set_apart():
    assert "foe-copies numbered named" in card_of(game_named("barrow"), "encounters/the-court")
    assert " named" not in card_of(game_named("blade"), "encounters/toll-bridge")


def test_the_grid_and_the_table_both_give_each_rating_of_a_fight_on_the_line(tmp_path):
    win = edition_of(game_named("blade")).ratings.figures.encounters["encounters/war-band"].result.figures.win.value
    limit = ("title: Blade", f"title: Blade\nbalance: {{ratings: {{deadly_win: {100 * win}}}}}")
    page = site_of(load(copy_of("blade", tmp_path, changes={"game.yaml": limit})))["gm/balance.html"]
    assert re.search('class="meant"><span [^>]*title="Hard / Deadly"', page)
    assert re.search('class="rates">.*Hard</span><br><span class="chip deadly">', page)
