"""Plays with the site's tools, and reads what they show."""

from functools import partial

# The state on show, without the sentences around it, which a later release may word differently.
_SHOWN = """() => {
  const all = (selector) => [...document.querySelectorAll(`main :is(${selector})`)];
  const filled = (selector) => all(selector).filter((node) => node.value);
  const name = (node) => node.getAttribute("aria-label") ?? node.labels[0].textContent.trim();
  const owner = (node) => node.parentElement.closest("[role=group]")?.getAttribute("aria-label");
  const named = (node) => [owner(node), name(node)].filter(Boolean).join(", ");
  return [
    ...all(".stepper").map((node) => `${named(node)} = ${node.querySelector("b").textContent}`),
    ...all("input:checked").map((node) => `${named(node)} is ticked`),
    ...filled("input:not([type]), input[type=text]").map((node) => `${named(node)} = ${node.value}`),
    ...filled("select").map((node) => `${named(node)} = ${node.selectedOptions[0].text}`),
    ...all(".live-flower button").map((node) => `hex ${name(node)}`),
    ...all(".die").map((node) => `die ${node.getAttribute("aria-label") ?? node.textContent}`),
    ...all("h2, [aria-current=step]").map((node) => node.textContent),
    ...all("button").map((node) => node.textContent).filter((text) => text.startsWith("Blocked")),
  ];
}"""


def shown(page):
    return page.evaluate(_SHOWN)


def _wear_a_character(you):
    you.press("Play Ila")
    you.hex(1, 2, 4)
    you.type("Or type real dice", "1 6 4")
    you.press("Read these dice", "Apply", "Shame", "Grit −1", "Magic −1", "Assist Pool +1")


def _begin_a_character(you):
    you.press("New character")
    you.type("Name", "Роза: #1")
    you.press("Next", "Scout", "Next", "Daring +1", "Subtlety +1")


def _roll_elemental(you):
    you.type("Yang: Or type real dice", "4 3 2 1")
    you.type("Yin: Or type real dice", "5 5 1")
    you.press("Mark a Key word", "Read these dice")


def _roll_pool(you):
    you.press("Successes needed +1")
    you.type("Or type real dice", "6 1 3 5", within="Pool dice")
    you.press("Read these dice")


def _fight_until_the_gms_second_action(gm, roll):
    gm.press("Ila", "Add one without a sheet", "Add one without a sheet")
    gm.choose("Encounter", "Wolves")
    gm.press("Start Wolves", *roll * 9, "Begin", "End the players’ turn", "Take")


# For each: the game's dice, the page, and what is done there.
SESSIONS = {
    "sheet": ("elemental", "play/character.html", _wear_a_character),
    "creation": ("pool", "play/character.html", _begin_a_character),
    "elemental roller": ("elemental", "play/roller.html", _roll_elemental),
    "pool roller": ("pool", "play/roller.html", _roll_pool),
    "elemental tracker": (
        "elemental",
        "play/tracker.html",
        partial(_fight_until_the_gms_second_action, roll=["Yang points +1", "Yin points +1"]),
    ),
    "pool tracker": ("pool", "play/tracker.html", partial(_fight_until_the_gms_second_action, roll=["Successes +1"])),
}
