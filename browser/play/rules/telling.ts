// A move says what it did, in lines for the log. The first is also what Undo calls it.

let heard: string[] = [];

export function tell(line: string): void {
  heard.push(line);
}

export function toldBy(move: () => void): string[] {
  heard = [];
  move();
  return heard.splice(0);
}
