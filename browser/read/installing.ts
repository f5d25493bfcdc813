// The page's side of working offline: it starts the worker, has it finish its copy, and says how things stand.

import type { Ask, Standing } from "../shared/keeping";
import { element, ROOT } from "./page";
import { announceNewVersion, VERSION } from "./version";

const FIRST_PAUSE_MS = 2000;
const LONGEST_PAUSE_MS = 600_000;

/** One that is there already is found without the network. Another game's may be in a folder above. */
async function ourRegistration(): Promise<ServiceWorkerRegistration> {
  const found = await navigator.serviceWorker.getRegistration();
  const isOurs = found?.scope === new URL(`${ROOT}./`, location.href).href;
  return found && isOurs ? found : navigator.serviceWorker.register(`${ROOT}offline.js`);
}

/** The host says that it has no such site, which is not the same as failing to answer. */
async function isTakenDown(): Promise<boolean> {
  const response = await fetch(`${ROOT}offline.js`, { cache: "no-store" }).catch(() => undefined);
  return response?.status === 404 || response?.status === 410;
}

function follow(registration: ServiceWorkerRegistration): void {
  let pause = FIRST_PAUSE_MS;
  let retry = 0;
  let hasLeft = false;
  /** Until the host has been asked, a page that differs from the kept copy may be the newer of the two. */
  let hasAskedHost = false;

  /** A browser may leave a new worker waiting for a while. It can answer meanwhile, as all share their copies. */
  const newestWorker = () => registration.waiting ?? registration.active;

  function askWorker(wants: Ask["wants"]): void {
    if (!hasLeft) newestWorker()?.postMessage({ wants, version: VERSION } satisfies Ask);
  }

  async function askHost(): Promise<void> {
    askWorker("keep");
    try {
      await registration.update();
    } catch {
      if (await isTakenDown()) return leave();
    }
    hasAskedHost = true;
    askWorker("keep");
  }

  /** Otherwise the kept copy would hide for ever whatever is at this address now. */
  function leave(): void {
    askWorker("leave");
    hasLeft = true;
    document.documentElement.classList.remove("works-offline");
    announceNewVersion();
  }

  function tryAgainLater(): void {
    if (retry) return;
    retry = setTimeout(() => {
      retry = 0;
      askHost();
    }, pause);
    pause = Math.min(2 * pause, LONGEST_PAUSE_MS);
  }

  function hear({ answers, version, isFinished, isKept }: Standing): void {
    if (hasLeft) return;
    if (answers === "show") location.reload();
    document.documentElement.classList.toggle("works-offline", isKept);
    const isNewest = hasAskedHost && !registration.installing;
    if (isNewest && version !== VERSION) announceNewVersion(() => askWorker("show"));
    if (!isFinished) tryAgainLater();
  }

  const followInstalling = () => registration.installing?.addEventListener("statechange", () => askWorker("keep"));
  // An answer from a worker that has been replaced since is out of date.
  navigator.serviceWorker.onmessage = ({ source, data }) => source === newestWorker() && hear(data);
  navigator.serviceWorker.addEventListener("controllerchange", () => askWorker("keep"));
  registration.addEventListener("updatefound", followInstalling);
  addEventListener("online", askHost);
  document.addEventListener("visibilitychange", () => document.hidden || askHost());
  followInstalling();
  askHost();
}

async function startWorker(pause = FIRST_PAUSE_MS): Promise<void> {
  try {
    follow(await ourRegistration());
  } catch {
    // The host did not send the worker, or this window may have none. The site works as it is.
    if (pause < LONGEST_PAUSE_MS) setTimeout(() => startWorker(2 * pause), pause);
  }
}

/** Lets a hosted site be installed, and work offline. A page from disk has no need to, and a live preview must stay live. */
export function offerInstalling(): void {
  if (!location.protocol.startsWith("http") || document.querySelector("[data-preview]")) return;
  document.head.append(
    element("link", { rel: "manifest", href: `${ROOT}manifest.webmanifest` }),
    element("link", { rel: "apple-touch-icon", href: `${ROOT}assets/icon-192.png` }),
  );
  // Over plain HTTP there are no workers.
  if ("serviceWorker" in navigator) addEventListener("load", () => startWorker());
}
