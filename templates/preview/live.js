// Reloads the page when the server has a newer version, and keeps the author's place in it.
(async (version) => {
  const KEY = `hexwright.preview.${location.pathname}`;
  const proof = document.querySelector(".proof");
  const picture = proof?.querySelector("img");
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
  sessionStorage.removeItem(KEY);

  if (proof) document.querySelector("main > .prose")?.after(proof);
  if (picture && kept?.height) {
    // The picture takes a moment to make. Until then its room is kept, or the page would be too short to stay put.
    Object.assign(picture.style, { width: `${kept.width}px`, height: `${kept.height}px` });
    picture.addEventListener("load", () => picture.removeAttribute("style"));
  }
  if (kept) {
    const goBack = () => {
      scrollTo(0, kept.page);
      proof?.scrollTo(0, kept.proof);
    };
    goBack();
    document.fonts.ready.then(goBack);
  }

  // In a tab of its own, a PDF that is being made outlives this page's reloading.
  for (const link of document.querySelectorAll("a[href*='downloads/'][href$='.pdf']"))
    link.setAttribute("target", "_blank");

  for (;;) {
    try {
      if ((await (await fetch(`/_preview/changes?${version}`)).text()) !== version) break;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000)); // the server is stopped, and may come back
    }
  }
  const place = { page: scrollY, proof: proof?.scrollTop, width: picture?.offsetWidth, height: picture?.offsetHeight };
  sessionStorage.setItem(KEY, JSON.stringify(place));
  await showNewText().catch(() => {}); // the reload will say what is wrong
  location.reload();

  // Loading the page again takes longer than making it does, so the new words are shown meanwhile.
  async function showNewText() {
    const shown = document.querySelector("main > .prose");
    if (document.hidden || !shown) return;
    const html = await (await fetch(location.pathname)).text();
    const prose = new DOMParser().parseFromString(html, "text/html").querySelector("main > .prose");
    if (prose) shown.replaceWith(prose);
    await new Promise((resolve) => setTimeout(resolve, 20)); // a frame, in which to paint them
  }
})(document.currentScript?.dataset.version);
