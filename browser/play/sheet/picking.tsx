// The lists that a character's choices are picked from, or typed into.

import { useId, useState } from "preact/hooks";
import { toggled, upTo } from "../../shared/lists";
import { t } from "../game/words";
import { TextField, Tick } from "../parts/controls";
import { Row } from "../parts/layout";

export interface Pick {
  id: string;
  name: string;
  text?: string;
  line?: string;
  /** Why it may not be kept. */
  fault?: string | false;
}

interface PicksProps {
  label: string;
  offered: Pick[];
  chosen: string[];
  most: number;
  onPick: (chosen: string[]) => void;
}

/** One too many is refused with the reason, where it was tapped. */
export function Picks({ label, offered, chosen, most, onPick }: PicksProps) {
  const [refused, setRefused] = useState({ id: "" });
  const group = useId();
  const isFull = chosen.length >= most;
  function toggle(id: string) {
    const isRefused = most !== 1 && isFull && !chosen.includes(id);
    setRefused({ id: isRefused ? id : "" });
    if (!isRefused) onPick(most === 1 ? [id] : toggled(chosen, id));
  }
  const isBrief = offered.every(({ text, line }) => !text && !line);
  return (
    <div role="group" aria-label={label}>
      {most !== 1 && <p class="count">{t("chosen", { n: chosen.length, total: most })}</p>}
      <div class={isBrief ? "picks brief" : "picks"}>
        {offered.map(({ id, name, text, line, fault }) => (
          <Tick
            key={id}
            oneOf={most === 1 ? group : undefined}
            checked={chosen.includes(id)}
            onToggle={() => toggle(id)}
            problem={fault || (refused.id === id && isFull && t("pick_refused", { n: most }))}
            about={
              (text || line) && (
                <>
                  {text} <span class="effect">{line}</span>
                </>
              )
            }
          >
            <b>{name}</b>
          </Tick>
        ))}
      </div>
    </div>
  );
}

interface WordsProps {
  label: string;
  words: string[];
  count: number;
  onType: (words: string[], at: number) => void;
}

/** Each keeps its place, and may have spaces in it. */
export function Words({ label, words, count, onType }: WordsProps) {
  const all = upTo(Math.max(count, words.length)).map((at) => words[at] ?? "");
  return (
    <Row class="words">
      {all.map((word, at) => (
        <TextField
          key={at}
          label={`${label} ${at + 1}`}
          value={word}
          onType={(typed) => onType(all.with(at, typed), at)}
        />
      ))}
    </Row>
  );
}
