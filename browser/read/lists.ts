// Filters and sorts a kind's list, and keeps the choices in the address. Each row has its values as data attributes.

import { folded } from "../shared/text";
import { LANGUAGE } from "./page";
import { formsOf, wordsIn } from "./words";

function choicesOf(row: HTMLElement, name: string): string[] {
  return [JSON.parse(row.dataset[name] ?? "[]")].flat();
}

function startList(form: HTMLFormElement, list: HTMLElement): void {
  const fields = [...form.querySelectorAll<HTMLInputElement>("input[name], select[name]")];
  const rows = ([...list.children] as HTMLElement[]).map((row) => {
    const text = `${[...row.children].map((part) => part.textContent).join(" ")} ${row.dataset.words ?? ""}`;
    return { row, text: folded(text), forms: new Set(wordsIn(text).flatMap(({ word }) => formsOf(word, LANGUAGE))) };
  });
  const order = new Intl.Collator(LANGUAGE || undefined, { numeric: true });

  function update(): URLSearchParams {
    const asked = new URLSearchParams(
      fields.filter(({ value }) => value.trim()).map(({ name, value }) => [name, value]),
    );
    const words = wordsIn(asked.get("words") ?? "").map(({ word }) => word);
    const [tag, sort] = [asked.get("tag"), asked.get("sort") ?? ""];
    for (const { row, text, forms } of rows) {
      row.hidden =
        !words.every((word) => text.includes(word) || formsOf(word, LANGUAGE).some((form) => forms.has(form))) ||
        (tag !== null && !JSON.parse(row.dataset.tags ?? "[]").includes(tag)) ||
        ["season", "rating"].some((name) => asked.has(name) && asked.get(name) !== row.dataset[name]) ||
        [...asked].some(([name, value]) => name.startsWith("choice") && !choicesOf(row, name).includes(value)) ||
        (asked.has("class") && !JSON.parse(row.dataset.classes ?? "[]").includes(asked.get("class")));
    }
    list.append(
      ...rows
        .map(({ row }) => row)
        .sort((one, other) => order.compare(one.dataset[sort] ?? "", other.dataset[sort] ?? "")),
    );
    const count = form.querySelector("output");
    if (count) count.value = `${rows.filter(({ row }) => !row.hidden).length} / ${rows.length}`;
    return asked;
  }

  function followAddress(): void {
    const asked = new URLSearchParams(location.search);
    for (const field of fields) field.value = asked.get(field.name) ?? "";
    update();
  }

  form.addEventListener("input", () => {
    const asked = String(update());
    history.replaceState(null, "", asked ? `?${asked}` : location.pathname);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", followAddress);
  followAddress();
}

export function startLists(): void {
  const [form, list] = [
    document.querySelector<HTMLFormElement>("form.filters"),
    document.querySelector<HTMLElement>(".listing"),
  ];
  if (form && list) startList(form, list);
}
