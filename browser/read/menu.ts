// The menu and a chapter's outline, where they are too long for the window and scroll by themselves.

function showWhereMoreIs(list: Element): void {
  list.classList.toggle("more-above", list.scrollTop > 1);
  list.classList.toggle("more-below", list.scrollTop + list.clientHeight < list.scrollHeight - 1);
}

function scrollToOwnPage(): void {
  const link = document.querySelector(".menu [aria-current]");
  const list = link?.closest("ul");
  if (!link || !list) return;
  // Only the list may move, which scrollIntoView does not promise.
  const fromTop = link.getBoundingClientRect().top - list.getBoundingClientRect().top;
  list.scrollTop += fromTop - (list.clientHeight - link.clientHeight) / 2;
}

export function startMenu(): void {
  scrollToOwnPage();
  for (const list of document.querySelectorAll(".menu, .menu ul, .outline")) {
    list.addEventListener("scroll", () => showWhereMoreIs(list));
    new ResizeObserver(() => showWhereMoreIs(list)).observe(list);
  }
}
