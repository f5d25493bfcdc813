// Shows what a link leads to, on hover and on focus.

import { element, ROOT } from "./page";
import { type Indexed, siteIndex } from "./site-index";

/** A heading with no text of its own opens with the first part below it that has some. */
function openingOf(page: Indexed, pages: Indexed[]): string {
  if (page.text) return page.text;
  const [path] = page.url.split("#");
  const part = pages.slice(pages.indexOf(page)).find((one) => one.text);
  return part?.url.split("#")[0] === path ? `${part.title}\n${part.text}` : "";
}

export function startPreviews(): void {
  const tip = element("div", { class: "preview", id: "link.preview", role: "tooltip", hidden: "" });
  document.querySelector("main")?.append(tip);
  let current: HTMLAnchorElement | null = null;
  let leaving = 0;

  function hide() {
    current?.removeAttribute("aria-describedby");
    current = null;
    tip.hidden = true;
  }

  async function enter(event: Event) {
    const target = event.target as Element;
    const link = target.closest<HTMLAnchorElement>("a.link");
    clearTimeout(leaving);
    if (!link) {
      // A short grace lets the pointer cross into the preview.
      if (!tip.contains(target)) leaving = setTimeout(hide, 200);
      return;
    }
    hide();
    current = link;
    const url = link.getAttribute("href")?.slice(ROOT.length);
    const pages = await siteIndex().catch(() => []);
    const page = pages.find((one) => one.url === url);
    if (!page || current !== link) return;
    const opening = openingOf(page, pages);
    const text = opening.length > 520 ? `${opening.slice(0, 500)}…` : opening;
    tip.replaceChildren(element("b", {}, page.title), " ", element("i", {}, page.kind), element("p", {}, text));
    tip.hidden = false;
    link.setAttribute("aria-describedby", tip.id);
    const { left, top, bottom } = link.getBoundingClientRect();
    const isAbove = bottom + tip.offsetHeight > innerHeight && top > tip.offsetHeight;
    tip.style.left = `${scrollX + Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 24))}px`;
    tip.style.top = `${scrollY + (isAbove ? top - tip.offsetHeight - 4 : bottom + 4)}px`;
  }

  document.addEventListener("mouseover", enter);
  document.addEventListener("focusin", enter);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
}
