export function toggled<T>(list: readonly T[], value: T): T[] {
  return list.includes(value) ? list.filter((other) => other !== value) : [...list, value];
}

export function unique<T>(list: Iterable<T>): T[] {
  return [...new Set(list)];
}

export function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}

/** The first of those that score highest. */
export function best<T>(list: readonly T[], score: (one: T) => number): T | undefined {
  return list.toSorted((one, other) => score(other) - score(one))[0];
}

export function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, at) => at);
}

/** Drops the blanks that `condition && value` leaves. */
export function present<T>(list: readonly (T | false | null | undefined | 0 | "")[]): T[] {
  return list.filter(Boolean) as T[];
}
