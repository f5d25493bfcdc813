// One file of all the characters in this browser, and a word when a new one is due.

import { useState } from "preact/hooks";
import { slug } from "../../shared/text";
import { backupYaml, download } from "../files/exporting";
import { GAME } from "../game/game";
import { t } from "../game/words";
import { Button } from "../parts/controls";
import { Row } from "../parts/layout";
import { changeHome, home } from "../store/homes";
import { everySheet } from "../store/saves";

/** Safari may clear its storage after a week, so a game that meets weekly is reminded at each meeting. */
const DAYS_BETWEEN_BACKUPS = 3;
const DAY = 24 * 60 * 60 * 1000;

export function inWords(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
}

function isDue(): boolean {
  const { backedUpAt } = home();
  const hasChanged = everySheet().some(({ changedAt }) => changedAt > backedUpAt);
  return hasChanged && Date.now() - backedUpAt > DAYS_BETWEEN_BACKUPS * DAY;
}

export function backUp(): void {
  download(`${slug(`${GAME.title} ${t("characters")}`)}.yaml`, backupYaml(everySheet()));
  changeHome({ backedUpAt: Date.now() });
}

/** On a sheet it is `onlyIfDue`, and brief. */
export function Backup({ onlyIfDue }: { onlyIfDue?: boolean }) {
  const [, setPresses] = useState(0);
  const { backedUpAt } = home();
  if (onlyIfDue && !isDue()) return null;
  function press() {
    backUp();
    setPresses((count) => count + 1);
  }
  return (
    <Row class="backup on-screen">
      <p>
        {isDue() && <b>{t("backup_due")} </b>}
        {!onlyIfDue && (
          <small>
            {t("backup_hint")} {backedUpAt > 0 && t("backup_last", { when: inWords(backedUpAt) })}
          </small>
        )}
      </p>
      <Button onPress={press}>{t("backup")}</Button>
    </Row>
  );
}
