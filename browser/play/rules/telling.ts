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
  toldApart(trial);
}

/** What a part of a move tells. None of it goes into the log. */
export function toldApart(part: () => void): string[] {
  const before = heard;
  try {
    return toldBy(part);
  } finally {
    heard = before;
  }
}

/** The heading is left out if nothing is told under it. */
export function tellUnder(heading: string, part: () => void): void {
  const at = heard.push(heading) - 1;
  part();
  if (heard.length === at + 1) heard.pop();
}

export function toldBy(move: () => void): string[] {
  heard = [];
  move();
  return heard.splice(0);
}
