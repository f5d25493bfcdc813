from playwright.sync_api import expect

from tests.helpers import html_text
from tests.outputs.site.test_reading import violations

FILES = {
    "game.yaml": "title: Test\nbalance: {table: practised}",
    "classes.yaml": """
        - name: Page
        - name: Bard
        - {name: Scout, assist_pool: {name: Luck, abilities: [{name: Fluke, cost: 2, effects: {heal: 3}}]}}
    """,
    "adventures.yaml": "{name: Raid, scenes: [Rat, {text: Dusk.}, {name: Tom & Jerry’s <den>, encounter: Ogre}]}",
    "abilities.yaml": """
        - {name: Dash, class: Scout, effects: {extra_dice: 1}, uses: 1}
        - {name: Antidisestablishmentarianism, class: Scout, effects: {free_advances: 5}, uses: 1}
        - {name: Carry, class: Page, effects: {add_to_pool: 1}, uses: 1}
        - {name: Knack, effects: {add_to_pool: 1}, uses: 1}
    """,
    "encounters.yaml": """
        - {name: Rat, goals: {Destroy: 2}, actions: [{name: Nip, cost: 1, damage: 1}]}
        - {name: Ogre, turns: 3, goals: {Destroy: 7, Outlast: 8}, actions: [{name: Club, cost: 3, damage: 4}]}
    """,
}


def test_the_picture_has_the_commands_numbers_and_fits_a_small_phone(built, visit, hexwright):
    out = built(FILES, "site", balance=True)
    page = visit((out / "site/encounters/ogre.html").as_uri(), viewport={"width": 320, "height": 600})
    page.get_by_role("link", name="How it was rated").click()
    expect(page.locator("h2:target")).to_contain_text("Ogre")
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert violations(page) == []

    results = hexwright("balance", out.parent, "--encounter", "ogre", "--json").json["results"]
    boxes = page.locator(".heat tr", has_text="Ogre").locator(".cell").all()
    assert [box.get_attribute("aria-label").lower() for box in boxes] == [row["rating"] for row in results[:5]]
    for weight in hexwright("weigh", out.parent, "--kind", "abilities", "--json").json["weights"]:
        remark = " too strong" if weight["verdict"] == "too-strong" else ""
        bar = page.locator(".worth tr", has_text=weight["name"]).locator("td")
        expect(bar).to_have_text(f"{round(100 * weight['worth'])}{remark}")
    expect(page.locator(".worth b")).to_have_count(1)
    expect(page.locator(".spread").last.locator("td:nth-child(2)")).to_have_text(
        ["plain", "practised", "skilled", "practised"]
    )
    assert html_text(out / "site/gm/balance.html").count("can cancel all") == 1


def test_it_ranks_the_classes_and_says_where_parties_fall_and_which_goal_is_easiest(built, hexwright):
    out = built(FILES, "site", balance=True)
    page = (out / "site/gm/balance.html").read_text(encoding="utf-8")
    text = html_text(page.replace("</t", " </t"))

    weights = hexwright("weigh", out.parent, "--kind", "classes", "--json").json["weights"]
    points = {weight["name"]: round(100 * weight["worth"]) for weight in weights if weight["counted"]}
    assert f"1 Scout {points['Scout']} 2 Page {points['Page']} Bard works through the story alone" in text

    scenes = hexwright("balance", out.parent, "--adventure", "raid", "--json").json["adventures"][0]["scenes"]
    assert "Parties fall most often in Scene 2: Tom & Jerry’s <den>." in text
    assert f"<den> {scenes[2]['reached']:.1%} {scenes[2]['lost']:.1%}" in text
    assert 'balance.html#adventure_raid"' in (out / "site/adventures/raid.html").read_text(encoding="utf-8")

    assert text.count("is the easiest Goal.") == 1, "the Rat has only one"
    assert "Destroy is the easiest Goal. A practised party wins" in text
    assert "It counts as Trivial, because it costs less than 8% of the party’s Health and Magic." in text


def test_players_get_no_link_to_it(built):
    files = FILES | {"abilities.yaml": None, "classes.yaml": None}
    out = built(files, "site", balance=True, edition="players")
    for name in ("encounters/rat", "adventures/raid"):
        assert "balance" not in (out / f"site/{name}.html").read_text(encoding="utf-8")
