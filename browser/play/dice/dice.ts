/** The faces of each side: the character's, and then any that they face. */
export type Faces = number[][];

/** What changes how dice are read. A `successOn` of 0 changes nothing. */
export interface Twist {
  key: boolean;
  successOn: number;
  /** What is added to a resonance roll's spread. */
  wider?: number;
  /** The element of a Yang die that is set, and so is not among the faces. */
  attuned?: string;
  weakTo?: string[];
  resists?: string[];
}

export interface Outcome {
  successes: number;
  edges: number;
  gmPoints: number;
}

export interface ShownDie {
  sign: string;
  name?: string;
  look: string;
  gone?: boolean;
  /** Such as that it counts more than usual. */
  note?: string;
}

/** A way to roll. Tests compare each with Python's, on every throw. */
export interface Dice {
  name: string;
  title: string;
  /** What each side is called. One that rolls alone has no name. */
  sides: string[];
  most: number;
  /** What the faces from 1 to 6 are called, if they are not read as numbers. */
  faceNames: string[][];
  /** Of each die, if that is not 6. */
  dieSides?: number;
  /** Throws a roll that is not just some dice, or reads `given`. Null if those do not fit the roll. */
  throwWhole?(count: number, given: number[] | null): Faces | null;
  show(faces: Faces, twist: Twist): ShownDie[][];
  /** In the words of `hexwright roll`. */
  explain(faces: Faces, twist: Twist, needed: number): string[];
  verdict(faces: Faces, twist: Twist, needed: number): string;
}

/** One that rolls a Facet, and so can play encounters. */
export interface FacetDice extends Dice {
  /** What each side scores. */
  scored: string[];
  /** The most successes that a check can ask for, or 0 if it faces other dice instead. */
  mostNeeded: number;
  /** How many each side throws. */
  counts(due: number, facing: number, key: boolean): number[];
  score(faces: Faces, twist: Twist): Outcome;
  /** The element of each of the character's dice that is left. Other dice have none. */
  elementsLeft?(faces: Faces, twist: Twist): string[];
  chances(counts: number[], key: boolean, needed: number): string;
}
