"""Uses the site as a player would: by the names of what can be seen. Each browser's driver supplies the basics."""

import time
from abc import ABC, abstractmethod

_PATIENCE = 10
# A control's name is what a screen reader would say. `within` names the groups around it.
_FIND = """(selector, wanted, within) => {
  const tidy = (text) => text?.replace(/\\s+/g, " ").trim();
  const nameOf = (node) => tidy(
    node.getAttribute("aria-label") ??
    document.getElementById(node.getAttribute("aria-labelledby"))?.textContent ??
    node.labels?.[0]?.textContent ?? node.textContent);
  const groupsOf = (node) => node ? [node.getAttribute("aria-label"), ...groupsOf(node.parentElement)] : [];
  const isShown = (node) => node.getClientRects().length > 0 && !node.matches("details:not([open]) > :not(summary), details:not([open]) > :not(summary) *");
  const top = document.querySelector("dialog[open]") ?? document;
  return [...top.querySelectorAll(selector)].find((node) =>
    isShown(node) && nameOf(node) === wanted && within.every((group) => groupsOf(node.parentElement).includes(group))
  ) ?? null;
}"""  # noqa: E501
_PRESSABLE = "button, summary, a, input[type=checkbox], input[type=radio]"
# Where to click, unless it is a link or something lies over it. The last press may have asked to scroll at the next
# frame, which would move the target from under the mouse, so it first waits for any frame that was asked for.
_AIM = """async (node) => {
  if (!window.frameAskedFor) {
    const ask = requestAnimationFrame;
    window.frameAskedFor = Promise.resolve();
    window.requestAnimationFrame = (work) => {
      const number = ask(work);
      window.frameAskedFor = new Promise((done) => ask(done));
      return number;
    };
  }
  await window.frameAskedFor;
  node.scrollIntoView({block: "nearest"});
  const {left, top, width, height} = node.getBoundingClientRect();
  const point = [left + width / 2, top + height / 2];
  return !node.matches("a") && node.contains(document.elementFromPoint(...point)) ? point : null;
}"""
_FIND_AND_AIM = f"(...sought) => {{ const node = ({_FIND})(...sought); return node && ({_AIM})(node); }}"
_CATCH_EXPORT = """() => {
  HTMLAnchorElement.prototype.click = () => {};
  URL.createObjectURL = (blob) => void blob.text().then((text) => { window.exported = text; });
  window.exported = null;
}"""
_FILL_STORAGE = """() => {
  for (let size = 1 << 20, at = 0; size >= 1; at += 1) {
    try { localStorage.setItem(`junk${at}`, "x".repeat(size)); } catch { size = Math.floor(size / 2); }
  }
}"""


def eventually(look, wanted):
    """Waits for `look()` to give something true."""
    deadline = time.monotonic() + _PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, wanted() if callable(wanted) else wanted
        time.sleep(0.02)
    return found


def _groups(within):
    return [within] if isinstance(within, str) else list(within)


class Player(ABC):
    """One tab. `site` is the address of the site's top folder."""

    site: str

    @abstractmethod
    def go(self, address): ...

    @abstractmethod
    def run(self, function, *arguments): ...

    @abstractmethod
    def element(self, function, *arguments): ...

    @abstractmethod
    def click(self, element): ...

    @abstractmethod
    def fill(self, element, text): ...

    @abstractmethod
    def select(self, element, label): ...

    @abstractmethod
    def upload(self, element, path): ...

    @abstractmethod
    def back(self): ...

    @abstractmethod
    def reload(self): ...

    @abstractmethod
    def new_tab(self): ...

    def open(self, path):
        self.go(f"{self.site}/{path}")
        return self

    def find(self, selector, name, within=()):
        groups = _groups(within)
        return eventually(
            lambda: self.element(_FIND, selector, name, groups), lambda: f'no "{name}" in {groups}:\n{self.text()}'
        )

    def press(self, *names, within=()):
        for name in names:
            self.click(self.find(_PRESSABLE, name, within))

    def is_refused(self, name, within=()):
        return self.run("(node) => node.hasAttribute('aria-disabled')", self.find("button", name, within))

    def is_ticked(self, name, within=()):
        return self.run("(node) => node.checked", self.find("input", name, within))

    def type(self, label, text, within=()):
        self.fill(self.find("input, textarea", label, within), text)

    def typed(self, label, within=()):
        return self.run("(node) => node.value", self.find("input, textarea", label, within))

    def choose(self, label, option, within=()):
        self.select(self.find("select", label, within), option)

    def number(self, label, within=()):
        """What a stepper shows."""
        return self.run("(node) => node.querySelector('b').textContent", self.find(".stepper", label, within))

    def hex(self, *numbers, within="main"):
        for number in numbers:
            self.click(
                self.element(
                    "(top, at) => document.querySelectorAll(`${top} .live-flower button`)[at]", within, number - 1
                )
            )

    def text(self, selector="main"):
        found = self.run("(selector) => [...document.querySelectorAll(selector)].map((one) => one.innerText)", selector)
        return " ".join(" ".join(found).split())

    def sees(self, *phrases, at="main"):
        for phrase in phrases:
            eventually(
                lambda phrase=phrase: phrase in self.text(at),
                lambda phrase=phrase: f'no "{phrase}" in:\n{self.text(at)}',
            )

    def import_file(self, path):
        self.upload(self.find("input[type=file]", "Import"), path)

    def export(self, *presses, within=()):
        self.run(_CATCH_EXPORT)
        self.press("Export", within=within)
        self.press(*presses)
        return eventually(lambda: self.run("() => window.exported"), "nothing was exported")

    def fill_storage(self):
        self.run(_FILL_STORAGE)


class ChromiumPlayer(Player):
    def __init__(self, page, site):
        self.page, self.site = page, site

    def go(self, address):
        self.page.goto(address)

    def run(self, function, *arguments):
        return self.page.evaluate(f"(all) => ({function})(...all)", list(arguments))

    def element(self, function, *arguments):
        return self.page.evaluate_handle(f"(all) => ({function})(...all)", list(arguments)).as_element()

    def press(self, *names, within=()):
        """Nearly every control is there already, and one question then finds where it is."""
        for name in names:
            if point := self.run(_FIND_AND_AIM, _PRESSABLE, name, _groups(within)):
                self.page.mouse.click(*point)
            else:
                super().press(name, within=within)

    def click(self, element):
        # Playwright's own click would first watch it keep still, which takes several times as long.
        point = element.evaluate(_AIM)
        if point:
            self.page.mouse.click(*point)
        else:
            element.click()

    def fill(self, element, text):
        element.fill(text)

    def select(self, element, label):
        element.select_option(label=label)

    def upload(self, element, path):
        element.set_input_files(path)

    def back(self):
        self.page.go_back()

    def reload(self):
        self.page.reload()

    def new_tab(self):
        return ChromiumPlayer(self.page.context.new_page(), self.site)
