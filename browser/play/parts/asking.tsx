import type { ComponentChildren } from "preact";
import { useId, useRef } from "preact/hooks";
import { t } from "../game/words";
import { Button } from "./controls";
import { Lines, Row } from "./layout";

interface AskingProps {
  /** With none, the button acts at once. */
  question: string | false;
  lines?: string[];
  yes: string;
  onYes: () => void;
  children: ComponentChildren;
}

/** A button for what Undo cannot take back. */
export function AskingButton({ question, lines = [], yes, onYes, children }: AskingProps) {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  function agree() {
    dialog.current?.close();
    onYes();
  }
  return (
    <>
      <Button onPress={() => (question ? dialog.current?.showModal() : onYes())}>{children}</Button>
      {question && (
        <dialog ref={dialog} aria-labelledby={id}>
          <p id={id}>{question}</p>
          <Lines lines={lines} />
          <Row>
            <Button onPress={() => dialog.current?.close()}>{t("cancel")}</Button>
            <Button class="main" onPress={agree}>
              {yes}
            </Button>
          </Row>
        </dialog>
      )}
    </>
  );
}
