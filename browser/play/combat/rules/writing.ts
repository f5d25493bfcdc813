// An expression in short, to say what dice are for.

import type { Node } from "../../../shared/rolls/tree";
import { t } from "../../game/words";

const SIGNS: Record<string, string> = { "-": "−", "*": "×", "<=": "≤", ">=": "≥", "!=": "≠" };
const FUNCTIONS = ["max", "min", "if", "not"];
/** From the loosest to the tightest. */
const BINDING = [["or"], ["and"], ["=", "!=", "<", "<=", ">", ">="], ["+", "-"], ["*", "/"]];

function bindingOf(node: Node): number {
  const level = node.is === "operation" ? BINDING.findIndex((signs) => signs.includes(node.sign)) : -1;
  return level < 0 ? BINDING.length : level;
}

/** The node, and all that is within it. */
export function partsOf(node: Node): Node[] {
  const inner = Object.values(node).flatMap((part) => (Array.isArray(part) ? part : [part]));
  return [node, ...inner.filter((part) => part?.is).flatMap(partsOf)];
}

/** `reworded` gives the words for each name, and for any other part that is to read otherwise. */
export function written(node: Node, reworded: (part: Node) => string | undefined): string {
  const words = reworded(node);
  if (words !== undefined) return words;
  const write = (part: Node) => written(part, reworded);
  const bracketed = (part: Node, isNeeded = part.is !== "number") => (isNeeded ? `(${write(part)})` : write(part));
  if (node.is === "number" || node.is === "text") return String(node.value);
  if (node.is === "name") return node.key;
  if (node.is === "look") {
    const bounds =
      node.least || node.most ? `, ${node.least ? write(node.least) : ""}…${node.most ? write(node.most) : ""}` : "";
    return `${node.what}(${write(node.dice)}${bounds})`;
  }
  if (node.is === "dice") {
    const count = bracketed(node.count).replace(/^1$/, "");
    const rerolls = node.reroll ? `r${bracketed(node.reroll)}` : "";
    const keeps = node.keep ? `${node.keeps_lowest ? "kl" : "kh"}${bracketed(node.keep)}` : "";
    const sides = node.sides ? bracketed(node.sides) : node.sign;
    return `${count}${t("die_letter")}${sides}${rerolls}${node.explodes ? "!" : ""}${keeps}`;
  }
  const [one, other] = node.operands;
  if (node.sign === "minus") return `−${bracketed(one)}`;
  if (FUNCTIONS.includes(node.sign)) return `${node.sign}(${node.operands.map(write).join(", ")})`;
  const sign = node.sign === "and" || node.sign === "or" ? t(node.sign) : (SIGNS[node.sign] ?? node.sign);
  const binding = bindingOf(node);
  return `${bracketed(one, bindingOf(one) < binding)} ${sign} ${bracketed(other, bindingOf(other) <= binding)}`;
}
