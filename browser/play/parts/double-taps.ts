// A move changes what is under the finger, so the second tap of a pair must do nothing, wherever it lands.

const TOUCH_PAIR_MS = 400;
let movedAt: number | null = null;
let isTouch = false;

export function guardAgainstRepeat(): void {
  movedAt = performance.now();
}

export function ignoreDoubleTaps(tool: HTMLElement): void {
  tool.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
  });
  function onClick(event: MouseEvent) {
    // Not every phone counts its taps. A key press has a count of 0.
    const isQuickTouch = isTouch && event.detail > 0 && performance.now() - (movedAt ?? 0) < TOUCH_PAIR_MS;
    if (movedAt !== null && (event.detail > 1 || isQuickTouch)) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      movedAt = null;
    }
  }
  tool.addEventListener("click", onClick, { capture: true });
  // Nor may a held key act over and over.
  tool.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && movedAt !== null && event.preventDefault(),
  );
}
