// Leads a character's words from the game as it was to the game as it is, and notes what has changed on the way.

import { slug } from "../../shared/text";
import type { Hex } from "../game/data";
import { entryOf, GAME, type Kind, RULES } from "../game/game";
import { called, t } from "../game/words";
import { atStep, KINDS } from "../rules/flower";
import { isOnlyHidden } from "./gone";
import { currentEntry, currentFacet, currentStep, nameFromId } from "./names";

/** How one of a character's things read when they were last saved. */
export interface Reading {
  name: string;
  line?: string;
  text?: string;
  /** Of a class. */
  skills?: string[];
  /** Of a field: the kind whose entries it names. */
  refersTo?: string;
  isGone?: boolean;
}

/** By address, such as "abilities/flare". */
export type Readings = Record<string, Reading | undefined>;

export class Follower {
  /** For the player. */
  readonly news = new Set<string>();
  /** To save, for the next version to be held against. */
  readonly readings: Readings = {};

  constructor(readonly before: Readings = {}) {}

  /** Notes a thing that the game has. `was` is as much as is known of how it used to read. */
  kept(address: string, now: Reading, was: Reading | undefined): void {
    const { name, line = "", text = "" } = now;
    this.readings[address] = now;
    if (!was) return;
    if (was.name !== name) this.news.add(t("news_renamed", { was: was.name, name }));
    if (was.isGone) this.news.add(t("news_back", { name }));
    if (was.line !== undefined && was.line !== line)
      this.news.add(t("news_line", { name, now: line || t("story_only"), was: was.line || t("story_only") }));
    if (was.text !== undefined && was.text !== text && text) this.news.add(t("news_text", { name, now: text }));
  }

  /** Notes a thing that the game does not have. */
  lost(address: string, name: string, was: Reading | undefined): void {
    this.readings[address] = { name, isGone: true };
    if (!was?.isGone) this.news.add(t("news_gone", { name }));
  }

  /** The entry's id today, or its name if it is gone. `savedName` is its name, where that was saved beside the id. */
  entry(kind: Kind, id: string, savedName?: string): string {
    const was = this.before[`${kind}/${id}`];
    const formerName = was?.name ?? savedName;
    const entry = currentEntry(kind, id) ?? currentEntry(kind, formerName ?? "");
    if (!entry) {
      const name = formerName ?? nameFromId(id);
      if (!isOnlyHidden(kind, id)) this.lost(`${kind}/${name}`, name, was);
      return isOnlyHidden(kind, name) || !isOnlyHidden(kind, id) ? name : id;
    }
    const now: Reading = { name: entry.name };
    if ("line" in entry) Object.assign(now, { line: entry.line, text: entry.text });
    if (kind === "classes") now.skills = entryOf(kind, entry.id)?.skills;
    // A save that has no readings still shows a rename: its id was made from a name that is now a former one.
    const name = formerName ?? entry.aliases.find((alias) => slug(alias) === slug(id) && slug(entry.name) !== slug(id));
    this.kept(`${kind}/${entry.id}`, now, was ?? (name ? { name } : undefined));
    return entry.id;
  }

  facet(name: string): string {
    const was = this.before[`facets/${name}`];
    const now = currentFacet(name);
    if (now) this.kept(`facets/${now}`, { name: called(now) }, was ?? (now === name ? undefined : { name }));
    else this.lost(`facets/${name}`, name, was);
    return now ?? name;
  }

  /** Every sheet shows every Facet, even one that has had no points. */
  everyFacet(): void {
    const former = Object.keys(this.before).flatMap((address) => /^facets\/(.+)/.exec(address)?.[1] ?? []);
    for (const name of [...former.filter(currentFacet), ...RULES.facets.names]) this.facet(name);
  }

  hex(hex: Hex): Hex {
    if (hex.holds === "empty" || !hex.id) return hex;
    if (hex.holds === "emotion") return this.emotion(hex);
    const kind = KINDS[hex.holds];
    const id = this.entry(kind, hex.id, hex.name === hex.id ? undefined : hex.name);
    const entry = entryOf(kind, id);
    return { ...hex, id, name: entry?.name ?? (hex.name === hex.id ? id : hex.name) };
  }

  private emotion(hex: Hex): Hex {
    // A file names only the step, and so does a sheet that was imported while the emotion was gone.
    const byStep = GAME.entries.emotions.find(({ steps }) => currentStep(hex.name, steps));
    const isKnownByStep = byStep && !currentEntry("emotions", hex.id);
    const id = this.entry("emotions", isKnownByStep ? byStep.id : hex.id);
    const emotion = entryOf("emotions", id);
    if (!emotion) return { ...hex, id };
    if (isKnownByStep && this.before[`emotions/${hex.id}`]?.isGone) this.news.add(t("news_back", { name: hex.name }));
    const { steps } = emotion;
    const same = currentStep(hex.name, steps);
    const now = atStep({ ...hex, id, steps }, same ? steps.indexOf(same) + 1 : Math.min(hex.step, steps.length));
    const words = { was: hex.name, name: now.name, owner: emotion.name };
    if (now.name !== hex.name) this.news.add(t(same ? "news_renamed" : "news_step", words));
    return now;
  }

  /** Of a power, whose uses are counted under it. */
  address(address: string): string {
    const [kind, ...rest] = address.split("/");
    if (kind === "assists") return [kind, this.quietly("classes", rest.slice(0, -1).join("/")), rest.at(-1)].join("/");
    return Object.hasOwn(GAME.entries, kind) ? `${kind}/${this.quietly(kind as Kind, rest.join("/"))}` : address;
  }

  /** As `entry`, for a thing that the character may no longer have. */
  quietly(kind: Kind, id: string): string {
    return new Follower(this.before).entry(kind, id);
  }
}
