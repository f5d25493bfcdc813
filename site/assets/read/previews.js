// Shows what a link leads to, on hover and on focus.
(() => {
  const tip = el("div", { class: "preview", id: "link.preview", role: "tooltip", hidden: true });
  document.querySelector("main")?.append(tip);
  /** @type {HTMLAnchorElement | null} */
  let current = null;
  let leaving = 0;

  function hide() {
    current?.removeAttribute("aria-describedby");
    current = null;
    tip.hidden = true;
  }

  /** @param {Event} event */
  async function enter(event) {
    const target = /** @type {Element} */ (event.target);
    const link = /** @type {HTMLAnchorElement | null} */ (target.closest("a.link"));
    clearTimeout(leaving);
    if (!link) {
      // A short grace lets the pointer cross into the preview.
      if (!tip.contains(target)) leaving = setTimeout(hide, 200);
      return;
    }
    hide();
    current = link;
    const url = link.getAttribute("href")?.slice(ROOT.length);
    const page = (await siteIndex()).find((page) => page.url === url);
    if (!page || current !== link) return;
    const text = page.text.length > 520 ? `${page.text.slice(0, 500)}…` : page.text;
    tip.replaceChildren(el("b", {}, page.title), " ", el("i", {}, page.kind), el("p", {}, text));
    tip.hidden = false;
    link.setAttribute("aria-describedby", tip.id);
    const { left, top, bottom } = link.getBoundingClientRect();
    const above = bottom + tip.offsetHeight > innerHeight && top > tip.offsetHeight;
    tip.style.left = `${scrollX + Math.max(8, Math.min(left, innerWidth - tip.offsetWidth - 24))}px`;
    tip.style.top = `${scrollY + (above ? top - tip.offsetHeight - 4 : bottom + 4)}px`;
  }

  document.addEventListener("mouseover", enter);
  document.addEventListener("focusin", enter);
  document.addEventListener("keydown", (event) => event.key === "Escape" && hide());
})();
