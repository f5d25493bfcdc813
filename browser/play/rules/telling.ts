// A move says what it did, in lines for the log. The first is also what Undo calls it.

let heard: string[] = [];

export function tell(line: string): void {
  heard.push(line);
}

/** For a line that names the whole move, but can be worded only after its first steps. */
export function tellFirst(line: string): void {
  heard.unshift(line);
}

/** Tries something out, and keeps it from the log. */
export function unheard(trial: () => void): void {
  const before = heard;
  heard = [];
  trial();
  heard = before;
}

export function toldBy(move: () => void): string[] {
  heard = [];
  move();
  return heard.splice(0);
}
