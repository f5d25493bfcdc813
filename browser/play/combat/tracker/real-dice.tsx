import { t } from "../../game/words";
import { tell } from "../../rules/telling";
import type { RealDice } from "../rules/fight";
import { play, save } from "../save";
import { Picking } from "./picking";

export function RealDiceChoice() {
  const names = { nobody: t("fight_dice_nobody"), party: t("fight_dice_party"), everyone: t("fight_dice_everyone") };
  function choose(id: string) {
    play((table) => {
      table.realDice = id as RealDice;
      tell(t("log_fight_real_dice", { names: names[table.realDice] }));
    });
  }
  const options = Object.entries(names).map(([id, name]) => ({ id, name }));
  return (
    <Picking label={t("fight_real_dice")} options={options} value={save.read().state.realDice} onChoose={choose} />
  );
}
