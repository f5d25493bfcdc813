// Light or dark. This runs before the page is drawn, so that it does not flash.
document.documentElement.classList.add("scripted");
document.documentElement.style.colorScheme = storage.read("hexwright.scheme") ?? "";

document.addEventListener("click", (event) => {
  if (!(event.target instanceof Element && event.target.closest(".scheme"))) return;
  const style = document.documentElement.style;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
  storage.write("hexwright.scheme", style.colorScheme);
});
