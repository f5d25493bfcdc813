import { useState } from "preact/hooks";
import type { Dice, Faces, Twist } from "../dice/dice";
import { type Due, miscountOf } from "../dice/due";
import { facesIn, isReadable } from "../dice/typing";
import { listed, t } from "../game/words";
import { TextField } from "./controls";
import { guardAgainstRepeat } from "./double-taps";
import { showThrow } from "./landing";

interface EntryProps {
  dice: Dice;
  typed: readonly string[];
  /** No other number of dice will do. */
  exactly?: number;
  /** As `exactly`, for a roll whose sides and explosions are counted. */
  due?: Due;
  /** These dice have been read before, so what is wrong with them is shown at once. */
  wasRead?: boolean;
  /** What its button says while there are dice to throw. */
  rolling?: string;
  onType: (typed: string[]) => void;
  onRoll: () => void;
}

/** Real dice are typed in, and Roll throws only a side that is left blank. */
export function DiceEntry({ dice, typed, exactly, due, wasRead, rolling, onType, onRoll }: EntryProps) {
  const [wasTried, setTried] = useState(false);
  const sides = dice.sides.map((_, side) => typed[side] ?? "");
  const isOwn = dice.throwWhole || (dice.dieSides ?? 6) !== 6;
  const problem = t(isOwn ? "own_bad_faces" : exactly ? "three_dice" : "bad_dice", { n: dice.most });
  function miscount(side: number): string | null {
    const faces = facesIn(sides[side], dice);
    return due && faces?.length ? miscountOf(faces, side, due) : null;
  }
  function problemWith(text: string, side: number): string | false {
    const wrongNumber = (wasTried || wasRead) && miscount(side);
    if (wrongNumber) return wrongNumber;
    // An element's name may be only half typed.
    return !isReadable(text, dice, wasTried ? exactly : undefined) && (wasTried || !/\p{L}$/u.test(text)) && problem;
  }
  function submit(event: Event) {
    event.preventDefault();
    const isWhole = sides.every((text, side) => isReadable(text, dice, exactly) && !miscount(side));
    setTried(!isWhole);
    guardAgainstRepeat();
    if (!isWhole) return;
    showThrow(event.currentTarget as Element);
    onRoll();
  }
  return (
    <form class="controls dice-entry" onSubmit={submit}>
      <button type="submit" class="main">
        {sides.every((text) => text.trim()) ? t("read_dice") : (rolling ?? t("roll"))}
      </button>
      {sides.map((text, side) => (
        <TextField
          key={side}
          label={dice.sides[side] ? `${dice.sides[side]}: ${t("type_dice")}` : t("type_dice")}
          value={text}
          numeric={!isOwn}
          problem={problemWith(text, side)}
          onType={(next) => onType(sides.with(side, next))}
        />
      ))}
    </form>
  );
}

/** For the log, such as "Fire and Water / Metal". */
export function inWords(dice: Dice, faces: Faces): string {
  const nameOf = (face: number) => dice.faceNames[face - 1]?.[1] ?? face;
  const sides = faces.slice(0, dice.sides.length);
  return sides.map((side) => listed(side.map(nameOf)) || t("nothing")).join(" / ");
}

interface ShownProps {
  dice: Dice;
  faces: Faces;
  twist: Twist;
  /** Makes each of the character's own dice a button. */
  onPick?: (at: number) => void;
  picked?: number[];
}

export function DiceShown({ dice, faces, twist, onPick, picked = [] }: ShownProps) {
  return dice.show(faces, twist).map((shown, side) => (
    <p key={side} class={side ? "thrown side2" : "thrown"}>
      {dice.sides[side] && <b>{dice.sides[side]}</b>}
      {shown.map(({ sign, name, look, gone, note }, at) => {
        const Tag = gone ? "del" : "span";
        const die = (
          <Tag key={at} class="named">
            {name ? (
              <span class={`die ${look}`} role="img" aria-label={name}>
                {sign}
              </span>
            ) : (
              <span class={`die ${look}`}>{sign}</span>
            )}
            {name && <span aria-hidden="true">{name}</span>}
            {note && <b>{note}</b>}
          </Tag>
        );
        return onPick && !side && at < faces[0].length ? (
          <button
            key={at}
            type="button"
            aria-label={t("reroll_die", { name: name ?? sign })}
            aria-pressed={picked.includes(at)}
            onClick={() => onPick(at)}
          >
            {die}
          </button>
        ) : (
          die
        );
      })}
    </p>
  ));
}

export function DiceSteps({ lines }: { lines: string[] }) {
  return (
    <ol class="dice-steps">
      {lines.map((line, at) => (
        <li key={at}>{line}</li>
      ))}
    </ol>
  );
}
