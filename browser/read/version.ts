// Which build this page is from, and the notice that there is a newer one. See builder/outputs/site/versions.py.

import { element } from "./page";

const mark = document.querySelector<HTMLMetaElement>("meta[name=hexwright-version]");
/** Empty in the live preview. */
export const VERSION = mark?.content ?? "";

const button = element("button", { type: "button", class: "main" }, mark?.dataset.button ?? "");
const notice = element(
  "div",
  { class: "new-version", role: "alert" },
  element("p", {}, mark?.dataset.notice ?? ""),
  button,
);

/** A cache may hold on to a page after the host has changed the data that goes with it. */
export function hasOtherVersionsData(): boolean {
  return (Reflect.get(window, "DATA_VERSION") ?? VERSION) !== VERSION;
}

export function announceNewVersion(show = () => location.reload()): void {
  button.onclick = show;
  if (!notice.isConnected) document.body.prepend(notice);
}
