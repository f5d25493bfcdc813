// Makes a simulated fight's moves in the tracker, by its controls, and reads the page wherever it is asked to.
// It runs inside the page, since a round trip for each press would take minutes.

import type { Member } from "../../browser/play/rules/table";

/** The hex in which a player has put an emotion or an affliction. */
interface Place {
  who: string;
  name: string;
  at: number;
}

interface Use {
  owner: string;
  name: string;
  /** What is chosen from each list, for each point. */
  things: Record<string, string[]>;
  places: Place[];
}

interface Acts {
  does: "acts";
  who: string;
  facet: string | null;
  spell: number;
  key: boolean;
  edges: number;
  advances: boolean;
  uses: Use[];
  faces: number[];
  yin: number[];
  rerolledTo: number;
  attuned: string;
}

interface Attacks {
  does: "attacks";
  action: string;
  target: string | null;
  protector: string | null;
  uses: Use[];
  defended: boolean;
  totals: Record<string, number>;
  items: Record<string, string>;
  places: Place[];
}

type Move =
  | Acts
  | Attacks
  | { does: "starts"; party: string[]; encounter: string }
  | { does: "uses"; use: Use }
  | { does: "reacts"; use: Use }
  | { does: "answers"; use: Use }
  | { does: "places"; places: Place[] }
  | { does: "presses"; name: string }
  | { does: "looks" };

const NOW = ".now";
/** The chances to react that the tracker has given, and the simulator did not take. */
let declined = 0;

function all<T extends Element = HTMLElement>(selector: string): T[] {
  return [...document.querySelectorAll<T>(selector)];
}

function nameOf(node: Element): string {
  const label =
    document.getElementById(node.getAttribute("aria-labelledby") ?? "") ?? (node as HTMLInputElement).labels?.[0];
  return (node.getAttribute("aria-label") ?? (label ?? node).textContent ?? "").trim();
}

function control(name: string, within = NOW): HTMLInputElement | undefined {
  return all<HTMLInputElement>(`${within} :is(button, input, select)`).find((node) => nameOf(node) === name);
}

function usable(node: HTMLElement | null | undefined, name: string): HTMLInputElement {
  if (node && !node.hasAttribute("aria-disabled")) return node as HTMLInputElement;
  throw new Error(`"${name}" is ${node ? "refused" : "not there"}: ${all(NOW)[0].textContent}`);
}

/** Preact draws in a microtask. */
async function drawn(): Promise<void> {
  await Promise.resolve();
}

async function press(name: string, within = NOW): Promise<void> {
  usable(control(name, within), name).click();
  await drawn();
}

async function enter(name: string, value: string, event: "input" | "change"): Promise<void> {
  await fill(usable(control(name), name), value, event);
}

async function fill(field: HTMLInputElement, value: string, event: "input" | "change"): Promise<void> {
  field.value = value;
  field.dispatchEvent(new Event(event, { bubbles: true }));
  await drawn();
}

function options(name: string): HTMLOptionElement[] {
  return [...usable(control(name), name).querySelectorAll("option")];
}

function group(name: string, within = NOW): string {
  return `${within} [role=group][aria-label="${name}"]`;
}

function stepper(name: string, within = NOW): number {
  return Number(all(`${group(name, within)} > b`)[0]?.textContent ?? 0);
}

/** An offer names its owner, unless that is the member in hand. */
function offerOf({ owner, name }: Use): HTMLElement | undefined {
  const rows = all(group(name));
  const named = (row: Element) =>
    [...row.querySelectorAll("p > small")].some((one) => one.textContent === ` (${owner})`);
  return (rows.find(named) ?? rows[0])?.querySelector("button") ?? undefined;
}

function fieldsOf(label: string, within: string): HTMLInputElement[] {
  return all<HTMLInputElement>(`${within} :is(input, select)`).filter((node) => nameOf(node).startsWith(label));
}

/** The tracker puts a thing in the usual hex, from which its owner may move it. */
async function moveHexes(places: Place[]): Promise<void> {
  for (const { who, name, at } of places) {
    const row = group(who, ".party");
    const hexes = all(`${row} .live-flower button`);
    const holdsIt = (hex: HTMLElement) => hex.firstElementChild?.textContent === name;
    if (hexes[at].firstElementChild?.textContent) continue;
    hexes.find(holdsIt)?.click();
    await drawn();
    if (!hexes.some(holdsIt)) continue;
    await press("Move", row);
    hexes[at].click();
    await drawn();
  }
}

async function use(wanted: Use): Promise<void> {
  for (const [label, keys] of Object.entries(wanted.things)) {
    for (const [point, key] of keys.entries()) {
      const list = fieldsOf(label, group(wanted.name))[point];
      if (list) await fill(list, key, "change");
    }
  }
  usable(offerOf(wanted), wanted.name).click();
  await drawn();
  await moveHexes(wanted.places);
}

/** Returns those that are not on offer. */
async function useThoseOffered(uses: Use[]): Promise<Use[]> {
  const left = [];
  for (const wanted of uses) {
    if (offerOf(wanted)) await use(wanted);
    else left.push(wanted);
  }
  return left;
}

async function goOnUntil(isThere = () => false): Promise<void> {
  while (all(".reacting").length && !isThere()) {
    declined += 1;
    await press("Go on");
  }
}

/** The page's dice come up as these faces, and then as `after`. */
function loadDice(faces: number[], after: number): void {
  const coming = [...faces];
  Math.random = () => ((coming.shift() ?? after) - 0.5) / 6;
}

/** Returns how many dice the page said were due. */
async function roll(move: Acts): Promise<number> {
  if (move.key) await enter("Mark a Key word", options("Mark a Key word")[1].value, "change");
  const [set] = fieldsOf("Set one Yang die", NOW).filter(({ checked }) => checked);
  const wanted = `Set one Yang die to ${move.attuned}`;
  if (move.attuned && control(wanted) !== set) await press(wanted);
  if (!move.attuned && set) await press(nameOf(set));
  const yin = move.yin.slice(0, stepper("Yin dice"));
  const due = stepper("Dice") + stepper("Yang dice");
  if (yin.length) await enter("Yin: Or type real dice", yin.join(" "), "input");
  loadDice(move.faces, 2);
  await press("Roll");
  loadDice([], move.rerolledTo);
  const unpicked = () => all(`${NOW} .thrown button[aria-pressed=false]`)[0];
  while (unpicked()) {
    unpicked().click();
    await drawn();
  }
  for (let taken = 0; taken < move.edges; taken += 1) await press("Edges taken +1");
  return due;
}

async function acts(move: Acts): Promise<number> {
  await press(move.who);
  if (control("To advance")) await press(move.advances ? "To advance" : "To contribute");
  if (move.facet) await press(move.facet);
  for (const wanted of move.uses) await use(wanted);
  const due = move.spell ? 0 : await roll(move);
  for (let step = 0; step < move.spell; step += 1)
    await press(control("Successes +1") ? "Successes +1" : "Yang points +1");
  usable(all(`${NOW} .acting > .controls > .main`).at(move.advances ? -1 : 0), "the move").click();
  await drawn();
  // The simulator's consequence for an Edge.
  for (let taken = 0; taken < move.edges; taken += 1) await press("Health −1", group(move.who, ".party"));
  return due;
}

async function attacks(move: Attacks): Promise<void> {
  const target = options("Target").find(({ text }) => text === move.target);
  if (target) await enter("Target", target.value, "change");
  let left = await useThoseOffered(move.uses);
  const ticked = all<HTMLInputElement>(`${NOW} :checked`).find((box) => nameOf(box).endsWith("takes the hit"));
  const wanted = move.protector && `${move.protector} takes the hit`;
  if (wanted && control(wanted) !== ticked) await press(wanted);
  if (wanted) usable(control(wanted), wanted);
  else if (ticked) await press(nameOf(ticked));
  left = await useThoseOffered(left);
  const row = group(move.action);
  for (const [label, total] of Object.entries(move.totals)) {
    for (const field of fieldsOf(label, row)) await fill(field, String(total), "input");
  }
  for (const [who, key] of Object.entries(move.items)) {
    for (const list of fieldsOf(`Which item of ${who}’s`, row)) await fill(list, key, "change");
  }
  const canDefend = !control("Defend", row)?.hasAttribute("aria-disabled");
  await press(move.defended && canDefend ? "Defend" : "Take", row);
  if (all(group(move.action, ".reacting")).length) {
    left = await useThoseOffered(left);
    await press(move.defended ? "Defend" : "Take", row);
  }
  if (left.length) throw new Error(`${left[0].name} was not offered`);
  await moveHexes(move.places);
}

async function starts(party: string[], encounter: string): Promise<void> {
  localStorage.clear();
  dispatchEvent(new Event("storage"));
  await drawn();
  declined = 0;
  for (const name of party) await press(name, ".party");
  await press(`Start ${encounter}`);
}

/** Dots are in small print, in several places, so they are read from what the page has saved. */
function savedThings() {
  const saves = Object.values(localStorage).filter((json) => json.startsWith("{"));
  const party: Member[] = saves.map((json) => JSON.parse(json).state).find((state) => state?.fight).party;
  const hexesOf = ({ who }: Member) => [
    ...who.flower.flatMap(({ name, dots }, at) => (name ? [`${at}: ${name} ${dots}`] : [])),
    ...who.loose.map(({ name }) => name),
  ];
  return {
    hexes: party.map((member) => hexesOf(member).sort()),
    items: party.map(({ who, dots }) => Object.fromEntries(who.items.map((id) => [id, dots[id] ?? 0]))),
  };
}

function looks() {
  const title = nameOf(all(`${NOW} .panel`)[0]);
  const members = all(".member").map((row) => group(nameOf(row), ".party"));
  const ongoing = (row: string) =>
    Number(/(\d+) ongoing/.exec(all(`${row} > .controls`)[1].textContent ?? "")?.[1] ?? 0);
  return {
    round: title === "Result" ? "over" : Number(/\d+/.exec(title)?.[0]),
    pool: stepper("Advantage Pool", ".standing"),
    challenge: stepper("Challenge Pool", ".standing"),
    progress: Number.parseInt(all(".score b").at(-1)?.textContent ?? "", 10),
    tracks: members.map((row) => [stepper("Health", row), stepper("Magic", row), ongoing(row)]),
    assist: members.map((row) => stepper("Assist Pool", row)),
    ...savedThings(),
    declined,
  };
}

async function make(move: Move): Promise<unknown> {
  if (move.does === "starts") return starts(move.party, move.encounter);
  if (move.does === "reacts") {
    await goOnUntil(() => Boolean(offerOf(move.use)));
    usable(all(".reacting")[0], "a chance to react");
    return use(move.use);
  }
  // What is free starts itself, unless it leaves a choice.
  if (move.does === "answers") return all(".reacting").length && offerOf(move.use) ? use(move.use) : undefined;
  if (move.does === "places") return moveHexes(move.places);
  await goOnUntil();
  if (move.does === "acts") return acts(move);
  if (move.does === "attacks") return attacks(move);
  if (move.does === "presses") return press(move.name);
  if (move.does === "looks") return looks();
  await press(move.use.owner);
  return use(move.use);
}

/** An answer for each move, up to the first that cannot be made. */
export default async function replay(moves: Move[]): Promise<unknown[]> {
  // Laying the page out would take most of the time, and other tests look at that.
  document.body.style.display = "none";
  const answers = [];
  try {
    for (const move of moves) answers.push((await make(move)) ?? null);
  } catch (error) {
    answers.push(String(error));
  }
  return answers;
}
