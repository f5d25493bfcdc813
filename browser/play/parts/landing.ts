// Where thrown dice land: in view, between the site's header and the bar below.

const MARGIN = 8;

/** Shows the dice that this form has just thrown, and as much as will fit of what follows from them. */
export function showThrow(form: Element): void {
  // The form may give way to the dice, so its surroundings are found first.
  const whole = form.closest(".acting, .panel");
  requestAnimationFrame(() => {
    const dice = whole?.querySelector(".rolled");
    if (!whole || !dice) return;
    const ceiling = Math.max(0, document.querySelector(".top")?.getBoundingClientRect().bottom ?? 0) + MARGIN;
    const floor = (document.querySelector(".bar-below")?.getBoundingClientRect().top ?? innerHeight) - MARGIN;
    const hiddenBelow = Math.max(0, whole.getBoundingClientRect().bottom - floor);
    const roomAbove = dice.getBoundingClientRect().top - ceiling;
    scrollBy({ top: Math.min(hiddenBelow, roomAbove), behavior: "instant" });
  });
}
