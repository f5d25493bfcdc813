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


def _settle(page):
    page.wait_for_function("new Promise((done) => setTimeout(() => done(true)))")  # a tool redraws after the event


def press(page, *names):
    for name in names:
        page.get_by_role("button", name=name, exact=True).first.click()
        _settle(page)


def enter(page, label, text):
    page.get_by_label(label, exact=True).and_(page.locator("input")).first.fill(text)
    page.keyboard.press("Tab")
    _settle(page)


def exported(page):
    with page.expect_download() as download:
        press(page, "Export")
    return download.value.path().read_text(encoding="utf-8")


def _wear_a_character(page):
    page.get_by_label("Ready-made").select_option(label="Ila")
    for at in (0, 1, 3):
        page.locator(".live-flower button").nth(at).click()
    enter(page, "Or type real dice", "1 6 4")
    press(page, "Apply")
    page.get_by_label("Shame").check()
    _settle(page)
    press(page, "Grit −1", "Magic −1", "Assist Pool +1")


def _begin_a_character(page):
    press(page, "New character")
    enter(page, "Name", "Роза: #1")
    press(page, "Next")
    page.get_by_label("Scout").check()
    press(page, "Next", "Daring +1", "Subtlety +1")


def _roll_elemental(page):
    enter(page, "Yang: Or type real dice", "4 3 2 1")
    enter(page, "Yin: Or type real dice", "5 5 1")
    page.get_by_role("checkbox").check()
    _settle(page)


def _roll_pool(page):
    press(page, "Successes needed +1")
    enter(page, "Or type real dice", "6 1 3 5")


def _fight_until_the_gms_second_action(page, roll):
    page.get_by_label("Encounter", exact=True).select_option("wolves")
    _settle(page)
    enter(page, "Name", "Ila the Bold")
    press(page, *roll * 9, "Contribute", "Begin", "Advance Destroy", "End the players’ turn", "Take")


# For each: the game's dice, the page, and what is done there.
SESSIONS = {
    "sheet": ("elemental", "play/character.html", _wear_a_character),
    "creation": ("pool", "play/character.html", _begin_a_character),
    "elemental roller": ("elemental", "play/roller.html", _roll_elemental),
    "pool roller": ("pool", "play/roller.html", _roll_pool),
    "elemental tracker": (
        "elemental",
        "play/tracker.html",
        partial(_fight_until_the_gms_second_action, roll=["Yang +1", "Yin +1"]),
    ),
    "pool tracker": ("pool", "play/tracker.html", partial(_fight_until_the_gms_second_action, roll=["Successes +1"])),
}
