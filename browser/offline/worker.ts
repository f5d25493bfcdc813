// The service worker. It keeps a copy of the site, and answers from that when the network does not.

declare const self: ServiceWorkerGlobalScope;
/** From offline.js, which builder/outputs/site/installing.py writes. */
declare const SITE: { version: string; files: string[] };

const PATIENCE_MS = 3000;
const AT_ONCE = 8;
// Other games may be on the same host.
const OURS = `hexwright ${self.registration.scope} `;
const COPY = OURS + SITE.version;

async function keepSite(): Promise<void> {
  const copy = await caches.open(COPY);
  const waiting = [...SITE.files];
  async function keepNext() {
    for (let path = waiting.pop(); path; path = waiting.pop()) {
      const response = await fetch(path, { cache: "no-cache" });
      // A host may have redirected it, and a browser shows no page that is marked so.
      if (response.ok) await copy.put(path, new Response(await response.blob(), { headers: response.headers }));
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, keepNext));
  await self.skipWaiting();
}

async function dropOldCopies(): Promise<void> {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== COPY);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function kept(request: Request): Promise<Response | undefined> {
  const [copy, [address]] = [await caches.open(COPY), request.url.split(/[?#]/)];
  return (await copy.match(address)) ?? copy.match(address + (address.endsWith("/") ? "index.html" : ".html"));
}

/** The network comes first, so that a reader who is online never sees an old edition. */
async function answer(request: Request): Promise<Response> {
  const [fresh, copy] = [fetch(request), kept(request)];
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  return (await Promise.race([fresh.catch(() => undefined), late])) ?? (await copy) ?? fresh;
}

self.addEventListener("install", (event) => event.waitUntil(keepSite()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(self.registration.scope))
    event.respondWith(answer(event.request));
});

export {};
