// Gives each roll table a button.

import { element } from "./page";
import { rollForTable } from "./table-dice";

/** A game's own template may give only a row's lowest and highest roll. */
function rowCovers(row: HTMLElement, roll: number): boolean {
  const ranges = row.dataset.ranges?.split(" ") ?? [`${row.dataset.low}:${row.dataset.high}`];
  return ranges.map((range) => range.split(":").map(Number)).some(([low, high]) => low <= roll && roll <= high);
}

export function startTables(): void {
  for (const table of document.querySelectorAll<HTMLTableElement>("table.rolls")) {
    const [button, result] = [element("button", { type: "button" }, table.dataset.label ?? ""), element("output")];
    button.addEventListener("click", () => {
      const roll = rollForTable(table.dataset.dice ?? "");
      const rows = [...table.tBodies[0].rows];
      const hit = rows.find((row) => rowCovers(row, roll));
      for (const row of rows) row.classList.toggle("rolled", row === hit);
      result.value = `${roll}: ${hit?.cells[1].textContent ?? "—"}`;
    });
    table.before(element("p", { class: "roll-table" }, button, " ", result));
  }
}
