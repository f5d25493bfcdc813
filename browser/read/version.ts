// Which build this page is from, and the notice that there is a newer one. See builder/outputs/site/versions.py.

import { element } from "./page";

const mark = document.querySelector<HTMLMetaElement>("meta[name=hexwright-version]");
/** Empty in the live preview. */
export const VERSION = mark?.content ?? "";

const showButton = element("button", { type: "button", class: "main" }, mark?.dataset.show ?? "");
const laterButton = element("button", { type: "button" }, mark?.dataset.later ?? "");
const words = element("p", {}, mark?.dataset.notice ?? "");
const notice = element("div", { class: "new-version", role: "alert" }, words, showButton, laterButton);
// On a phone it covers part of the page, and a fight may be under way.
laterButton.onclick = () => notice.toggleAttribute("hidden", true);

/** A cache may hold on to a page after the host has changed the data that goes with it. */
export function hasOtherVersionsData(): boolean {
  return (Reflect.get(window, "DATA_VERSION") ?? VERSION) !== VERSION;
}

export function announceNewVersion(show = () => location.reload()): void {
  showButton.onclick = show;
  if (!notice.isConnected) document.body.prepend(notice);
}
