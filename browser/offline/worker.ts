// The service worker. It answers from a kept copy of one version of the site, so that no reader waits for the network.
// A new version is shown once its own copy is whole, or when the reader asks for it.

import type { Ask, Standing } from "../shared/keeping";
import {
  belongsTo,
  dropEveryCopy,
  dropOtherCopies,
  fillCopy,
  isWhole,
  keptFile,
  OWN,
  SCOPE,
  shownCopy,
  showOwnCopy,
  VERSION,
} from "./copy";

declare const self: ServiceWorkerGlobalScope;

/** A page names its version when it asks for a script, and gets that version's, even after a newer is shown. */
async function answer(request: Request): Promise<Response> {
  const path = request.url.slice(SCOPE.length).split(/[?#]/)[0] || "index.html";
  const named = request.mode === "navigate" ? null : new URL(request.url).searchParams.get("v");
  try {
    const kept = await keptFile(path, named ?? (await shownCopy()).version);
    if (kept) return kept;
  } catch {
    // The browser's storage has failed, and the network may still answer.
  }
  if (!named) return fetch(request);
  const fresh = await fetch(request, { cache: "no-cache" });
  return (await belongsTo(named, path, fresh)) ? fresh : Response.error();
}

async function install(): Promise<void> {
  await fillCopy();
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  if (await isWhole(OWN)) await showOwnCopy();
  await self.clients.claim();
}

/** Older copies go once no open page can need them. A copy that a newer worker is filling must stay. */
async function tidy(asker: Client): Promise<void> {
  const windows = await self.clients.matchAll({ includeUncontrolled: true });
  const isAlone = windows.every(({ id, url }) => id === asker.id || !url.startsWith(SCOPE));
  if (isAlone && !self.registration.installing) await dropOtherCopies();
}

async function hear(ask: Ask, asker: Client): Promise<void> {
  if (ask.wants === "leave") {
    await self.registration.unregister();
    return dropEveryCopy();
  }
  if (ask.wants === "keep") await fillCopy();
  const isFinished = await isWhole(OWN);
  const hasSeenIt = ask.version === VERSION;
  if (isFinished || ask.wants === "show") await showOwnCopy();
  const isKept = await isWhole(await shownCopy());
  asker.postMessage({ answers: ask.wants, version: VERSION, isFinished, isKept } satisfies Standing);
  if (isFinished && hasSeenIt) await tidy(asker);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(hear(event.data, event.source as Client)));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(SCOPE) && !url.startsWith(`${SCOPE}downloads/`))
    event.respondWith(answer(event.request));
});
