// The value of an expression in a fight. It calls for its dice in the same order as the simulator.

import { sum, unique } from "../../../shared/lists";
import {
  evaluate,
  evaluateAsUsual,
  isTest,
  lookAt,
  numberFor,
  type Surroundings,
  type Value,
} from "../../../shared/rolls/evaluating";
import { handfulOf } from "../../../shared/rolls/handfuls";
import type { DiceNode, Node } from "../../../shared/rolls/tree";
import { capitalised } from "../../../shared/text";
import { t } from "../../game/words";
import { tell } from "../../rules/telling";
import { type Action, COMBAT, type Fact, type Meaning } from "../data";
import { readDice, type Thrower } from "./dice";
import { type Fight, type Fighter, profileOf, sideOf, standing } from "./fight";
import { partsOf, written } from "./writing";

/** One fighter dealing with one target, who may be the same. It remembers each `let`. */
export class Scene implements Surroundings {
  private readonly lets = new Map<string, Value>();
  private readonly shared = new Map<string, number>();
  /** What the next dice are for. */
  private aim = { purpose: "", needsFaces: false };
  private subject = "";

  constructor(
    readonly fight: Fight,
    readonly me: Fighter,
    readonly target: Fighter,
    private readonly thrower: Thrower,
    private readonly action?: Action,
  ) {}

  /** Says with each of its dice whom they concern, where that would not be plain. */
  about(subject: string): this {
    this.subject = subject;
    return this;
  }

  /** `check` reports a rule that can divide by 0. At the table, play must go on. */
  number(node: Node, purpose: string): number {
    const value = this.aimed({ purpose }, () => numberFor(node, this));
    if (!Number.isNaN(value)) return value;
    tell(t("log_fight_no_value", { what: this.written(node) }));
    return 0;
  }

  holds(test: Node): boolean {
    return this.number(test, this.written(test)) !== 0;
  }

  name(key: string, node: Node): void {
    const { meanings, looksAtDice } = COMBAT.rules;
    const label = Object.values(meanings).find((one) => one.is === "let" && one.key === key)?.label ?? key;
    const value = this.aimed({ purpose: capitalised(label), needsFaces: looksAtDice }, () => this.apart(node));
    this.lets.set(key, value);
  }

  named(key: string): Value {
    const meaning = COMBAT.rules.meanings[key];
    return this.meant(meaning, (node) => evaluate(node, this));
  }

  thrown(node: DiceNode): Value {
    const handful = this.aimed({ needsFaces: false }, () => handfulOf(node, this));
    if (!handful.faces.length) return Number.NaN;
    if (!handful.count) return [];
    const { purpose, needsFaces } = this.aim;
    const call = { handful, purpose: this.subject ? `${this.subject}, ${purpose}` : purpose, needsFaces };
    const { kept, line } = readDice(this.thrower(call), call);
    tell(line);
    return kept;
  }

  areSame(_: Node[], one: string, other: string): boolean {
    return one === other;
  }

  /** Unlike a roll, a fight throws no dice that cannot change the answer, and looks at every die of a sum. */
  instead(node: Node): Value | undefined {
    if (node.is === "look") {
      const dice = this.aimed({ needsFaces: true }, () => this.apart(node.dice));
      const least = node.least ? numberFor(node.least, this) : -Infinity;
      const most = node.most ? numberFor(node.most, this) : Infinity;
      return Array.isArray(dice) ? lookAt(node.what, dice, least, most) : Number.NaN;
    }
    if (node.is !== "operation" || !isTest(node)) return undefined;
    if (node.sign !== "and" && node.sign !== "or")
      return this.aimed({ purpose: this.written(node) }, () => evaluateAsUsual(node, this));
    const first = numberFor(node.operands[0], this);
    const isSettled = Number.isNaN(first) || Boolean(first) === (node.sign === "or");
    const last = isSettled ? first : numberFor(node.operands[1], this);
    return Number.isNaN(last) ? last : Number(Boolean(last));
  }

  /** A word, or else dice one by one. Any other value is one die that shows it. */
  private apart(node: Node): string | number[] {
    if (node.is === "operation" && node.sign === "+")
      return node.operands.flatMap((operand) => this.apart(operand) as number[]);
    if (node.is === "operation" && node.sign === "if")
      return this.apart(node.operands[numberFor(node.operands[0], this) ? 1 : 2]);
    const value =
      node.is === "name"
        ? this.meant(COMBAT.rules.meanings[node.key], (field) => this.apart(field))
        : evaluate(node, this);
    return typeof value === "number" ? [value] : value;
  }

  private meant(meaning: Meaning, read: (field: Node) => Value): Value {
    if (meaning.is === "let") return this.lets.get(meaning.key) ?? 0;
    if (meaning.is === "shared") {
      if (meaning.tree) this.shared.set(meaning.key, numberFor(meaning.tree, this));
      return this.shared.get(meaning.key) ?? 0;
    }
    if (meaning.is === "fact") return factOf(this.fight, this[meaning.whose], meaning.fact);
    if (meaning.is === "track") return this[meaning.whose][meaning.isFull ? "full" : "tracks"][meaning.track] ?? 0;
    const field = this.fieldFor(meaning);
    if (!field) return Number.NaN;
    return this.aimed({ purpose: this.purposeOf(meaning.label, field) }, () => read(field));
  }

  /** Such as "Damage (d8 + 3)", where the dice are only a part of the value. */
  purposeOf(label: string, value: Node): string {
    return value.is === "operation" ? `${label} (${this.written(value)})` : label;
  }

  private fieldFor({ whose, key }: Meaning & { is: "field" }): Node | undefined {
    const values = whose === "action" ? (this.action?.values ?? {}) : profileOf(this[whose]).values;
    return Object.hasOwn(values, key) ? values[key] : undefined;
  }

  private aimed<T>(aim: Partial<Scene["aim"]>, work: () => T): T {
    const before = this.aim;
    this.aim = { ...before, ...aim };
    const value = work();
    this.aim = before;
    return value;
  }

  /** With each name's value beside it, such as "d20 > STR 9". */
  private written(node: Node): string {
    return written(node, (part) => {
      if (part.is === "name") return this.nameWritten(COMBAT.rules.meanings[part.key]);
      const isBounded = part.is === "operation" && ["max", "min"].includes(part.sign);
      if (!isBounded || this.hasDice(part)) return undefined;
      // At the table, min(max(DEX, 1), 19) is just the number to roll against.
      const names = partsOf(part).flatMap((one) => (one.is === "name" ? [COMBAT.rules.meanings[one.key]] : []));
      const labels = unique(names.map((meaning) => this.labelOf(meaning)));
      return `${numberFor(part, this)}${labels.length ? ` (${labels.join(", ")})` : ""}`;
    });
  }

  private nameWritten(meaning: Meaning): string {
    if (meaning.is === "shared") return meaning.tree ? this.written(meaning.tree) : "…";
    const value = this.meant(meaning, (field) => this.written(field));
    return `${this.labelOf(meaning)} ${Array.isArray(value) ? sum(value) : value}`;
  }

  private labelOf(meaning: Meaning): string {
    const isAnothers = "whose" in meaning && meaning.whose === "target" && this.target !== this.me;
    return isAnothers ? t("fight_whose", { name: this.target.name, what: meaning.label }) : meaning.label;
  }

  private hasDice(node: Node): boolean {
    return partsOf(node).some((part) => {
      if (part.is !== "name") return part.is === "dice";
      const meaning = COMBAT.rules.meanings[part.key];
      const field = meaning.is === "field" && this.fieldFor(meaning);
      return field ? this.hasDice(field) : meaning.is === "shared";
    });
  }
}

function factOf(fight: Fight, { isFoe }: Fighter, fact: Fact): number {
  const allies = standing(fight, isFoe).length;
  const facts = {
    round: fight.round,
    foe: Number(isFoe),
    allies,
    fallen: sideOf(fight, isFoe).length - allies,
    enemies: standing(fight, !isFoe).length,
  };
  return facts[fact];
}
