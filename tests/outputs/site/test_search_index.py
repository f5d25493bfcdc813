import json


def search_index(out):
    script = (out / "site/assets/site-index.js").read_text(encoding="utf-8")
    results = json.loads(json.loads(script.removeprefix("window.SITE_INDEX = JSON.parse(").removesuffix(");\n")))
    return {result["url"]: (result["title"], result["kind"], result["text"]) for result in results}


def test_a_chapter_is_split_at_its_headings_and_an_entry_leaves_out_its_users(built):
    files = {
        "rules/one.md": "# One\n\nFirst.\n\n## Salt & *Iron*\n\nSee [[Rope]].\n\n#### Minor\n\nLast.",
        "items.yaml": "{name: Rope, text: Long., tags: gear, aliases: Cord}",
    }
    index = search_index(built(files, "site"))
    assert index["rules/one.html"] == ("One", "", "First.")
    assert index["rules/one.html#salt-iron"] == ("Salt & Iron", "One", "See Rope.\nMinor\nLast.")
    assert index["items/rope.html"] == ("Rope", "Item", "Long.\ngear, Cord")
    assert index["lists/items.html"] == ("Items", "", "")


def test_the_pages_of_a_games_own_templates_are_searched(built):
    files = {
        "rules/one.md": "# One",
        "items.yaml": "{name: Rope, text: Long.}",
        "templates/pages/chapter.html": "<H2 class='big' id='a&amp;b'>Own</H2><p>Words.</p>",
        "templates/pages/entry.html": "<section>{{ prose(entry.text) }}</section>",
    }
    index = search_index(built(files, "site"))
    assert index["rules/one.html#a%26b"] == ("Own", "One", "Words.")
    assert index["items/rope.html"] == ("Rope", "Item", "Long.")
