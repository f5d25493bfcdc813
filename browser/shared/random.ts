/** From 1 to `faces`. */
export function die(faces = 6): number {
  return 1 + Math.floor(Math.random() * faces);
}

export function anyOf<T>(choices: readonly T[]): T {
  return choices[die(choices.length) - 1];
}
