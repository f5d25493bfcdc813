// The kept copies of the site, one for each version: how this version's is filled, and which is shown.

declare const self: ServiceWorkerGlobalScope;
/**
 * From the top of offline.js, which builder/outputs/site/installing.py writes. It has each file's digest; or null for
 * pages and data, which have the version written in them, since some hosts add to the pages that they serve.
 */
declare const SITE: { version: string; files: Record<string, string | null> };

export const VERSION = SITE.version;
export const SCOPE = self.registration.scope;
// Other games may be on the same host.
const OURS = `hexwright ${SCOPE} `;
const DIGEST = "hexwright-digest";
const AT_ONCE = 8;
const PATIENCE_MS = 60_000;
/** After this many in a row, the host is left in peace until the next try. */
const MOST_FAILURES = 40;

const PATHS = Object.keys(SITE.files);
const MARKED = new Set(PATHS.filter((path) => SITE.files[path] === null).map(keyOf));
/** A cache with one entry, which says whose pages a reader gets. */
const SHOWN = `${OURS}shown`;

interface Shown {
  version: string;
  /** How many its copy has when it is whole. */
  files: number;
}

/** One spelling of a path's address, as a link may have more or fewer escapes than the list of files. */
function keyOf(path: string): string {
  // Unlike decodeURIComponent, this takes a stray percent sign.
  const unescaped = new URLSearchParams(`path=${path.replace(/[+&]/g, encodeURIComponent)}`).get("path") ?? path;
  return SCOPE + unescaped.split("/").map(encodeURIComponent).join("/");
}

/** Hosts also answer for a page without its ending. */
export async function keptFile(path: string, version: string): Promise<Response | undefined> {
  const copy = { cacheName: OURS + version };
  return (await caches.match(keyOf(path), copy)) ?? caches.match(keyOf(`${path}.html`), copy);
}

/** False only for a page or data that lacks the version's mark. */
export async function belongsTo(version: string, path: string, response: Response): Promise<boolean> {
  return !MARKED.has(keyOf(path)) || (await response.clone().text()).includes(version);
}

export const OWN: Shown = { version: VERSION, files: PATHS.length };

export async function shownCopy(): Promise<Shown> {
  return (await caches.match(SCOPE, { cacheName: SHOWN }))?.json() ?? OWN;
}

export async function showOwnCopy(): Promise<void> {
  await (await caches.open(SHOWN)).put(SCOPE, new Response(JSON.stringify(OWN)));
}

export async function isWhole({ version, files }: Shown): Promise<boolean> {
  return (await (await caches.open(OURS + version)).keys()).length >= files;
}

async function digestOf(response: Response): Promise<string> {
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return new DataView(digest).getBigUint64(0).toString(16).padStart(16, "0");
}

async function otherVersions(): Promise<string[]> {
  const names = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== SHOWN);
  return names.map((name) => name.slice(OURS.length)).filter((version) => version !== VERSION);
}

/** The file as this version has it; or nothing, if the host fails or gives another version's. */
async function obtain(path: string, versions: string[]): Promise<Response | undefined> {
  const digest = SITE.files[path];
  const kept = digest ? await Promise.all(versions.map((version) => keptFile(path, version))) : [];
  const earlier = kept.filter((file): file is Response => Boolean(file?.headers.has(DIGEST)));
  const unchanged = earlier.find((file) => file.headers.get(DIGEST) === digest);
  if (unchanged) return unchanged;

  // The query gets past a cache on the way, which need not heed "no-cache".
  const address = `${SCOPE}${path}?v=${VERSION}`;
  const response = await fetch(address, { cache: "no-cache", signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok || !(await belongsTo(VERSION, path, response))) return undefined;
  // A host may shrink pictures and scripts, so another digest is no fault, unless it is a page's or an old file's.
  const received = await digestOf(response);
  if (digest && received !== digest) {
    const isPage = response.headers.get("content-type")?.startsWith("text/html");
    if (isPage || (await Promise.all(earlier.map(digestOf))).includes(received)) return undefined;
  }
  const headers = new Headers(response.headers);
  headers.set(DIGEST, digest ?? "");
  headers.delete("vary");
  // A host may have redirected it, and a browser shows no page that is marked so.
  return new Response(await response.blob(), { headers });
}

async function fetchMissing(): Promise<void> {
  const copy = await caches.open(OURS + VERSION);
  const present = new Set((await copy.keys()).map(({ url }) => url));
  const waiting = PATHS.filter((path) => !present.has(keyOf(path)));
  const versions = await otherVersions();
  let failures = 0;

  async function keep(path: string): Promise<boolean> {
    const file = await obtain(path, versions);
    if (file) await copy.put(keyOf(path), file);
    return file !== undefined;
  }
  async function keepNext(): Promise<void> {
    for (let path = waiting.shift(); path && failures < MOST_FAILURES; path = waiting.shift()) {
      const isKept = await keep(path).catch(() => false); // there is no network, or no room
      failures = isKept ? 0 : failures + 1;
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, keepNext));
}

let filling: Promise<void> | undefined;

/** Fetches what this version's copy lacks. */
export function fillCopy(): Promise<void> {
  filling ??= fetchMissing().finally(() => {
    filling = undefined;
  });
  return filling;
}

export async function dropOtherCopies(): Promise<void> {
  await Promise.all((await otherVersions()).map((version) => caches.delete(OURS + version)));
}

export async function dropEveryCopy(): Promise<void> {
  await dropOtherCopies();
  await Promise.all([caches.delete(OURS + VERSION), caches.delete(SHOWN)]);
}
