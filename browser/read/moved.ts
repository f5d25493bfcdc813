/** A heading that was on this page is in a chapter of its own now. Its old address leads on to there. */
export function followMovedHeadings(): void {
  function follow() {
    const moved = document.querySelector(".moved a:target");
    if (moved instanceof HTMLAnchorElement) location.replace(moved.href);
  }
  addEventListener("hashchange", follow);
  addEventListener("load", follow);
}
