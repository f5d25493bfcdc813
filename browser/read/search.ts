// The search box.

import { type Found, finderFor } from "./finder";
import { FOUND, marked, matchesIn } from "./highlight";
import { element, LANGUAGE, ROOT } from "./page";
import { siteIndex } from "./site-index";

const EXCERPT = 150;

function addressOf({ page, terms }: Found): string {
  const [path, anchor] = page.url.split("#");
  const asked = new URLSearchParams({ [FOUND]: terms.join(" "), ...(page.defines && { word: page.title }) });
  return `${ROOT}${path}?${asked}${anchor ? `#${anchor}` : ""}`;
}

function optionFor(found: Found, at: number): HTMLElement {
  const { page, terms } = found;
  const first = matchesIn(page.text, terms)[0]?.start ?? 0;
  const start = first < 50 ? 0 : Math.min(first, page.text.indexOf(" ", first - 30) + 1 || first);
  const excerpt = (start ? "…" : "") + page.text.slice(start, start + EXCERPT);
  return element(
    "a",
    { role: "option", id: `found.${at}`, href: addressOf(found), tabindex: "-1" },
    element("b", {}, ...marked(page.title, terms)),
    " ",
    element("i", {}, page.kind),
    element("span", {}, ...marked(excerpt, terms)),
  );
}

export function startSearch(): void {
  const box = document.querySelector<HTMLInputElement>(".search input");
  const list = document.querySelector<HTMLElement>(".search [role=listbox]");
  const status = document.querySelector<HTMLElement>(".search [role=status]");
  if (!box || !list || !status) return;
  let find: ((query: string) => Found[]) | undefined;
  let active = 0;

  const activate = (at: number) => {
    const options = [...list.children] as HTMLElement[];
    active = options.length ? (at + options.length) % options.length : 0;
    const chosen = options[active];
    for (const option of options) option.setAttribute("aria-selected", String(option === chosen));
    box.setAttribute("aria-activedescendant", chosen?.id ?? "");
    // Only the list may move, which scrollIntoView does not promise.
    if (chosen)
      list.scrollTop = Math.min(
        chosen.offsetTop,
        Math.max(list.scrollTop, chosen.offsetTop + chosen.offsetHeight - list.clientHeight),
      );
  };

  const show = (options: HTMLElement[], message = "") => {
    list.replaceChildren(...options);
    list.hidden = !options.length;
    box.setAttribute("aria-expanded", String(!list.hidden));
    status.textContent = message;
    activate(0);
  };

  const search = async () => {
    try {
      const pages = await siteIndex();
      find ??= finderFor(pages, LANGUAGE);
    } catch {
      return show([], status.dataset.failed ?? "Search could not be loaded."); // a game's own main.html may have no words for it
    }
    const found = document.activeElement === box ? find(box.value) : [];
    show(
      found.map(optionFor),
      box.value.trim() && !found.length && document.activeElement === box ? status.dataset.nothing : "",
    );
  };

  box.addEventListener("input", search);
  box.addEventListener("focus", search);
  box.addEventListener("blur", () => show([]));
  box.addEventListener("keydown", (event) => {
    if (event.isComposing) return; // these keys are choosing characters
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      activate(active + step);
    }
    if (event.key === "Enter") (list.children[active] as HTMLElement | undefined)?.click();
    if (event.key === "Escape") show([]);
  });
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus until the click lands
  list.addEventListener("click", () => setTimeout(() => box.blur()));
  document.addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input, textarea, select");
    if ((event.key === "/" && !isTyping) || (event.key === "k" && (event.ctrlKey || event.metaKey))) {
      event.preventDefault();
      box.focus({ preventScroll: true });
    }
  });
}
