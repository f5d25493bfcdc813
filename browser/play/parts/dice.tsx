import { useState } from "preact/hooks";
import type { Dice, Faces, Twist } from "../dice/dice";
import { isReadable } from "../dice/typing";
import { t } from "../game/words";
import { TextField } from "./controls";
import { guardAgainstRepeat } from "./double-taps";

interface EntryProps {
  dice: Dice;
  typed: readonly string[];
  /** No other number of dice will do. */
  exactly?: number;
  onType: (typed: string[]) => void;
  onRoll: () => void;
}

/** Real dice are typed in, and Roll throws only a side that is left blank. */
export function DiceEntry({ dice, typed, exactly, onType, onRoll }: EntryProps) {
  const [wasTried, setTried] = useState(false);
  const sides = dice.sides.map((_, side) => typed[side] ?? "");
  const isOwn = dice.throwWhole || (dice.dieSides ?? 6) !== 6;
  const problem = t(isOwn ? "own_bad_faces" : exactly ? "three_dice" : "bad_dice", { n: dice.most });
  function submit(event: Event) {
    event.preventDefault();
    const isWhole = sides.every((text) => isReadable(text, dice, exactly));
    setTried(!isWhole);
    guardAgainstRepeat();
    if (isWhole) onRoll();
  }
  return (
    <form class="controls dice-entry" onSubmit={submit}>
      <button type="submit" class="main">
        {t(sides.every((text) => text.trim()) ? "read_dice" : "roll")}
      </button>
      {sides.map((text, side) => (
        <TextField
          key={side}
          label={dice.sides[side] ? `${dice.sides[side]}: ${t("type_dice")}` : t("type_dice")}
          value={text}
          numeric={!isOwn}
          problem={
            !isReadable(text, dice, wasTried ? exactly : undefined) && (wasTried || !/\p{L}$/u.test(text)) && problem
          }
          onType={(next) => onType(sides.with(side, next))}
        />
      ))}
    </form>
  );
}

interface ShownProps {
  dice: Dice;
  faces: Faces;
  twist: Twist;
  /** Makes each of the character's own dice a button. */
  onReroll?: (at: number) => void;
}

export function DiceShown({ dice, faces, twist, onReroll }: ShownProps) {
  return dice.show(faces, twist).map((shown, side) => (
    <p key={side} class={side ? "thrown side2" : "thrown"}>
      {dice.sides[side] && <b>{dice.sides[side]}</b>}
      {shown.map(({ sign, name, look, gone }, at) => {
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
          </Tag>
        );
        return onReroll && !side && at < faces[0].length ? (
          <button
            key={at}
            type="button"
            aria-label={t("reroll_die", { name: name ?? sign })}
            onClick={() => onReroll(at)}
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
