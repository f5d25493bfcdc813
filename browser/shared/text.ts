/** Without letter case or accents, so that "epee" finds "Épée". */
export function folded(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .toLowerCase();
}

/** As `fold` in builder/model/names.py: accents still count. */
export function asName(text: string): string {
  const straight = text.normalize("NFKC").replace(/[‘’ʼ]/g, "'").replace(/[“”]/g, '"').replace(/[–—‐]/g, "-");
  return straight.toLowerCase().trim().replace(/\s+/g, " ");
}

/** As `slug` in builder/model/names.py. */
export function slug(name: string): string {
  const words = asName(name)
    .replaceAll("'", "")
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join("-") ?? "";
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
