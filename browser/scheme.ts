// Light or dark. This runs before the page is drawn, so that it does not flash.

import { parsed, storage } from "./shared/storage";

const KEY = "hexwright.scheme";
const { classList, style } = document.documentElement;

classList.add("scripted");
style.colorScheme = String(parsed(storage.read(KEY)) ?? "");

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest(".scheme"))) return;
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = isDark ? "light" : "dark";
  storage.write(KEY, JSON.stringify(style.colorScheme));
});
