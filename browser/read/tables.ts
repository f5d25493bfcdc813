// Gives each roll table a button.

import { throwRoll } from "../shared/rolls/throwing";
import { bareRoll } from "../shared/rolls/tree";
import { element } from "./page";

function rowCovers(row: HTMLElement, roll: number): boolean {
  const ranges = row.dataset.ranges?.split(" ") ?? [];
  return ranges.map((range) => range.split(":").map(Number)).some(([low, high]) => low <= roll && roll <= high);
}

export function startTables(): void {
  for (const table of document.querySelectorAll<HTMLTableElement>("table.rolls")) {
    if (!table.dataset.roll) continue;
    const dice = JSON.parse(table.dataset.roll);
    const [button, result] = [element("button", { type: "button" }, table.dataset.label ?? ""), element("output")];
    button.addEventListener("click", () => {
      const roll = throwRoll(bareRoll(dice), []).total ?? 0;
      const rows = [...table.tBodies[0].rows];
      const hit = rows.find((row) => rowCovers(row, roll));
      for (const row of rows) row.classList.toggle("rolled", row === hit);
      result.value = `${roll}: ${hit?.cells[1].textContent ?? "—"}`;
    });
    table.before(element("p", { class: "roll-table" }, button, " ", result));
  }
}
