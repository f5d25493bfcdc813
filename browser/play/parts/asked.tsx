// An entry's page leads to the tracker with its id. If something else is being played, the GM says which it is to be.

import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../game/words";
import { Button } from "./controls";
import { Row } from "./layout";

export function askedFor(kind: "encounter" | "adventure"): string | undefined {
  return new URLSearchParams(location.search).get(kind) ?? undefined;
}

/** Once it has been answered, a reload must not ask again. */
export function forgetAsked(): void {
  if (location.search) history.replaceState(null, "", location.pathname);
}

export function WhichToRun({ running, asked, onReplace }: { running: string; asked: string; onReplace: () => void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  function answer(isReplaced: boolean) {
    forgetAsked();
    dialog.current?.close();
    if (isReplaced) onReplace();
  }

  return (
    <dialog ref={dialog} aria-labelledby={id} onClose={forgetAsked}>
      <p id={id}>{t("other_is_running", { what: running, name: asked })}</p>
      <Row>
        <Button onPress={() => answer(false)}>{t("keep_running", { name: running })}</Button>
        <Button class="main" onPress={() => answer(true)}>
          {t("start_one", { name: asked })}
        </Button>
      </Row>
    </dialog>
  );
}
