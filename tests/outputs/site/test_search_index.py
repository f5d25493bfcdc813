import json

import pytest


def results_in(out):
    script = (out / "site/assets/site-index.js").read_text(encoding="utf-8")
    return json.loads(json.loads(script[script.index('"') : script.rindex('"') + 1]))


def search_index(out):
    return {result["url"]: (result["title"], result["kind"], result["text"]) for result in results_in(out)}


def test_a_chapter_is_split_at_its_headings_and_an_entry_leaves_out_its_users(built):
    files = {
        "rules/one.md": "# One\n\nFirst.\n\n## Salt & *Iron*\n\nSee [[Rope]].\n\n#### Minor\n\nLast.",
        "items.yaml": "{name: Rope, text: Long., tags: gear, aliases: Cord}",
    }
    index = search_index(built(files, "site"))
    assert index["rules/one.html"] == ("One", "", "First.")
    assert index["rules/one.html#salt-iron"] == ("Salt & Iron", "One", "See Rope.")
    assert index["rules/one.html#minor"] == ("Minor", "One · Salt & Iron", "Last.")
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


LAYOUTS = {
    "dashes": "Edge Success – A one.\n\nKey - Your words.",
    "colons": "- Edge Success: A one.\n- Key: Your words.",
    "bold": "**Edge Success.** A one.\n\n**Key** Your words.",
    "loose": "- **Edge Success**: A one.\n\n- *Key* — Your words.",
    "lines": "**Edge Success:** A one.\n**Key:** Your words.",
    "table": "| Word | Meaning |\n|---|---|\n| Edge Success | A one. |\n| Key | Your words. |",
    "tags": "<dl><dt>Edge Success</dt><dd>A one.</dd><dt>Key</dt><dd>Your words.</dd></dl>",
    "headings": "### Edge Success\n\nA one.\n\n### Key\n\nYour words.",
}


@pytest.mark.parametrize("heading", ["# Glossary", "# Back\n\n## Appendix B: Game Terms"])
def test_each_word_of_an_authors_glossary_is_a_result_however_it_is_laid_out(built, heading):
    files = {f"rules/{name}.md": f"{heading}\n\nThese are our words.\n\n{text}" for name, text in LAYOUTS.items()}
    results = results_in(
        built({name: text.replace("# ", f"# {name[6:-3]} ", 1) for name, text in files.items()}, "site")
    )
    for name in LAYOUTS:
        own = [result for result in results if result["url"].startswith(f"rules/{name}")]
        defined = [(result["title"], result["text"]) for result in own if result.get("defines")]
        assert defined == [("Edge Success", "A one."), ("Key", "Your words.")], name
        assert any("These are our words." in result["text"] for result in own), name


def test_under_another_title_only_an_alphabetical_run_is_a_glossary(built):
    def chapter(title, words):
        return f"# {title}\n\n" + "\n\n".join(f"**{word}**: Etwas." for word in words)

    words = ["Angriff", "Beute", "Deckung", "Probe", "Rast", "Zauber"]
    files = {"rules/a.md": chapter("Begriffe", words), "rules/b.md": chapter("Ablauf", words[::-1])}
    results = [one for one in results_in(built(files, "site")) if one["url"].startswith("rules/")]
    assert [(one["kind"], one["title"]) for one in results if one.get("defines")] == [
        ("Begriffe", one) for one in words
    ]
