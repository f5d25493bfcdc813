/** A browser may forbid storage, or have no room left. The page then works, and forgets. */
export const storage = {
  read(key: string): string | null {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  },

  /** Whether it was kept. */
  write(key: string, value: string): boolean {
    try {
      localStorage.setItem(key, value);
      return true;
    } catch {
      return false;
    }
  },

  keys(): string[] {
    try {
      return Object.keys(localStorage);
    } catch {
      return [];
    }
  },
};

let hasAsked = false;

/** Ask the browser not to clear this site's storage when it wants room, or after a time without a visit. */
export function askToKeep(): void {
  if (hasAsked) return;
  hasAsked = true;
  // A refusal changes nothing: the sheets ask for a backup either way.
  navigator.storage?.persist?.().catch(() => false);
}

export function parsed(json: string | null): unknown {
  try {
    return JSON.parse(json ?? "null");
  } catch {
    return null;
  }
}
