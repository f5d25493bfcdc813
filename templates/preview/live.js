// Asks the server to answer when there is a newer version than this page's, and then reloads.
(async (version) => {
  for (;;) {
    try {
      if ((await (await fetch(`/_preview/changes?${version}`)).text()) !== version) return location.reload();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, 1000)); // the server is stopped, and may come back
    }
  }
})(document.currentScript?.dataset.version);
