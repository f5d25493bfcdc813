import { element, ROOT } from "./page";

/** Lets a hosted site be installed, and work offline. A page from disk has no need to, and a live preview must stay live. */
export function offerInstalling(): void {
  if (!location.protocol.startsWith("http") || document.querySelector("[data-preview]")) return;
  document.head.append(
    element("link", { rel: "manifest", href: `${ROOT}manifest.webmanifest` }),
    element("link", { rel: "apple-touch-icon", href: `${ROOT}assets/icon-192.png` }),
  );
  addEventListener("load", async () => {
    try {
      await navigator.serviceWorker.register(`${ROOT}offline.js`);
      await navigator.serviceWorker.ready;
      document.documentElement.classList.add("works-offline");
    } catch {
      // Plain HTTP, a private window or a sandboxed frame has no workers. The site works as it is.
    }
  });
}
