// What has happened: the bar that stays in view with the last move and Undo, and the whole log.

import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { t } from "../game/words";
import type { Save } from "../store/store";
import { Button } from "./controls";
import { More } from "./layout";

export function Bar<State, Draft>({ save, children }: { save: Save<State, Draft>; children?: ComponentChildren }) {
  const { past } = save.read();
  const [undone, setUndone] = useState({ line: "", left: -1 });
  const [last, id] = [past.at(-1), useId()];
  function undo() {
    setUndone({ line: last?.lines[0] ?? "", left: past.length - 1 });
    save.undo();
  }
  const wasUndone = undone.left === past.length;
  if (!last && !wasUndone) return null;
  return (
    <div class="bar-below">
      {children}
      <div class="last-move">
        <p role="status">
          {wasUndone && <i>{t("undone", { what: undone.line })} </i>}
          <b id={id}>{last?.lines[0]}</b> {!wasUndone && last?.lines.slice(1).join(" ")}
        </p>
        <Button class="undo" refused={!last?.undo} repeats describedBy={id} onPress={undo}>
          {t("undo")}
        </Button>
      </div>
    </div>
  );
}

export function Log<State, Draft>({ save }: { save: Save<State, Draft> }) {
  const { past } = save.read();
  return past.length ? (
    <div class="panel log">
      <More title={t("log")}>
        <ol reversed>
          {past.toReversed().map(({ lines: [first, ...rest] }, at) => (
            <li key={past.length - at}>
              <b>{first}</b> {rest.join(" ")}
            </li>
          ))}
        </ol>
      </More>
    </div>
  ) : null;
}
