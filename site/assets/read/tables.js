// Gives each roll table a button.
for (const table of /** @type {NodeListOf<HTMLTableElement>} */ (document.querySelectorAll("table.rolls"))) {
  const [count, sides] = (table.dataset.dice ?? "").split("d").map(Number);
  const die = (/** @type {number} */ faces) => 1 + Math.floor(Math.random() * faces);
  const result = el("output");
  const onclick = () => {
    const dice = Array.from({ length: count || 1 }, () => die(sides));
    const roll = table.dataset.dice === "d66" ? 10 * die(6) + die(6) : dice.reduce((sum, face) => sum + face);
    const rows = [...table.tBodies[0].rows];
    const hit = rows.find((row) => Number(row.dataset.low) <= roll && roll <= Number(row.dataset.high));
    for (const row of rows) row.classList.toggle("rolled", row === hit);
    result.value = `${roll}: ${hit?.cells[1].textContent ?? "—"}`;
  };
  table.before(
    el("p", { class: "roll-table" }, el("button", { type: "button", onclick }, table.dataset.label), " ", result),
  );
}
