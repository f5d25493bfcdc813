// The tools for play: one application, which shows the tool that its page is named after.

import { type FunctionComponent, render } from "preact";
import { useErrorBoundary, useLayoutEffect, useState } from "preact/hooks";
import { hasCombat } from "./combat/data";
import { CombatTracker } from "./combat/tracker/tool";
import { t } from "./game/words";
import { Button } from "./parts/controls";
import { ignoreDoubleTaps } from "./parts/double-taps";
import { Notice } from "./parts/layout";
import { RollerTool } from "./roller/tool";
import { backUp } from "./sheet/backup";
import { SheetTool } from "./sheet/tool";
import { everySheet } from "./store/saves";
import { followOtherTabs, isAllSaved, watch } from "./store/store";
import { TrackerTool } from "./tracker/tool";

const TOOLS: Record<string, FunctionComponent> = {
  character: SheetTool,
  roller: RollerTool,
  tracker: hasCombat ? CombatTracker : TrackerTool,
};

function App({ Tool }: { Tool: FunctionComponent }) {
  const [changes, setChanges] = useState(0);
  const [fault] = useErrorBoundary((error) => console.error(error));
  useLayoutEffect(() => watch(() => setChanges((count) => count + 1)), []);
  useLayoutEffect(keepFocus, [changes]);
  return (
    <>
      {!isAllSaved() && (
        <Notice title={t("not_saved")} class="not-saved on-screen">
          {everySheet().length > 0 && <Button onPress={backUp}>{t("backup")}</Button>}
        </Notice>
      )}
      {fault ? <Notice title={t("tool_failed")} /> : <Tool />}
    </>
  );
}

let lastPanel: Element | null | undefined;

/** When a move takes away the control that made it, the keyboard carries on from its panel. */
function keepFocus() {
  if (document.activeElement === document.body && lastPanel?.isConnected)
    lastPanel.querySelector("h2")?.focus({ preventScroll: true });
}

const tool = document.querySelector(".tool") as HTMLElement;
tool.addEventListener("focusin", (event) => {
  lastPanel = (event.target as Element).closest(".panel");
});
ignoreDoubleTaps(tool);
followOtherTabs();
// Some hosts drop the ".html".
const page = /(\w+)(?:\.html)?\/?$/.exec(location.pathname)?.[1] ?? "";
render(<App Tool={TOOLS[page]} />, tool);
