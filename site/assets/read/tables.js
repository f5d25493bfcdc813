// Gives each roll table a button.

/** Rolls "d20", "2d6-3", "4dF" or "d66", as builder/rules/tables.py reads them. @param {string} dice */
function rollForTable(dice) {
  const [, count, sides, modifier] = /^(\d*)d(\d+|F)([+-]\d+)?$/.exec(dice) ?? [];
  const die = (/** @type {number} */ faces) => 1 + Math.floor(Math.random() * faces);
  const faces =
    !count && sides === "66"
      ? [10 * die(6), die(6)]
      : Array.from({ length: Number(count || 1) }, () => (sides === "F" ? die(3) - 2 : die(Number(sides))));
  return faces.reduce((sum, face) => sum + face, Number(modifier ?? 0));
}

/** A game's own template may give only a row's lowest and highest roll. @param {HTMLElement} row @param {number} roll */
function rowCovers(row, roll) {
  const ranges = row.dataset.ranges?.split(" ") ?? [`${row.dataset.low}:${row.dataset.high}`];
  return ranges.map((range) => range.split(":").map(Number)).some(([low, high]) => low <= roll && roll <= high);
}

for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (document.querySelectorAll("table.rolls"))) {
  const result = el("output");
  const onclick = () => {
    const roll = rollForTable(table.dataset.dice ?? "");
    const rows = [...table.tBodies[0].rows];
    const hit = rows.find((row) => rowCovers(row, roll));
    for (const row of rows) row.classList.toggle("rolled", row === hit);
    result.value = `${roll}: ${hit?.cells[1].textContent ?? "—"}`;
  };
  table.before(
    el("p", { class: "roll-table" }, el("button", { type: "button", onclick }, table.dataset.label), " ", result),
  );
}
