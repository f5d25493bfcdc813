// The scripts share one global scope, because browsers refuse modules in a page opened from disk.

/** The way from this page to the site's top folder. */
const ROOT = document.documentElement.dataset.root ?? "";

/** @typedef {Node | string | number | false | null | undefined} Child */

/**
 * Makes an element. Strings become text, never markup. "onclick" and its like add listeners.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes]
 * @param {(Child | Child[])[]} children
 */
function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  const shown = children.flat().filter((child) => child !== false && child != null);
  element.append(...shown.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/** Without letter case or accents, so that "epee" finds "Épée". @param {string} text */
function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .toLowerCase();
}

/** Browsers may forbid storage; the page then works, and forgets. */
const storage = {
  /** @param {string} key */
  read(key) {
    try {
      return JSON.parse(localStorage.getItem(key) ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {string} key @param {unknown} value @returns {boolean} whether it was kept */
  write(key, value) {
    try {
      localStorage.setItem(key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  },
};
