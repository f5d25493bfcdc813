"""Words for a key or a shape that the schema does not allow."""

import re

from builder.diagnostics import Report, Span, closest, listing, suggest
from builder.model.names import key_of
from builder.schema.hiding import is_gm_tag
from builder.schema.scalars import THOUSANDS_OR_DECIMALS, number, spelled
from builder.schema.schemas import Schema, types_of
from builder.schema.stat_values import read_amount, without_unit
from builder.source.mend import JOIN_THEM, with_quotes
from builder.source.nodes import Node, Path

_NUMBER_AND_WORDS = re.compile(r"(?P<number>[-+−–]?[0-9][0-9.,/]*) ?(?P<unit>[^\W\d]{1,12}\.?|['\"%°])")
_TYPE_WORDS = {
    "integer": "a whole number",
    "number": "a number",
    "string": "text",
    "boolean": "true or false",
    "array": "a list",
    "object": 'lines of "key: value"',
}


def label(path: Path, what: str) -> str:
    """Say what to call the value at `path`."""
    key = next((step for step in reversed(path) if isinstance(step, str)), None)
    if key is None:
        return f"this {what}"
    return f'"{key}"' if key == path[-1] else f'an entry of "{key}"'


def expected(schema: Schema) -> str:
    types = types_of(schema) or ["string"]
    if "array" in types and "x-short" not in schema:
        return "a list"
    words = ("false" if name == "boolean" and len(types) > 1 else _TYPE_WORDS[name] for name in types)
    return listing(words, "or")


def explain_scalar(node: Node, schema: Schema, name: str, report: Report) -> None:
    text = node.text or ""
    if "enum" in schema:
        hint = suggest(text, map(spelled, schema["enum"]))
        report.error("unknown-choice", node.span, f'{name} cannot be "{text}"', hint)
        return
    about = str(schema.get("description", "retype it"))
    cause = _likely_cause(text, schema) if "maximum" in schema else None
    message = f'{name} must be {expected(schema)}, not "{text}"'
    hints = [hint for hint in (cause, about) if hint]
    report.error("wrong-type", node.span, message, *hints)


def _likely_cause(typed: str, schema: Schema) -> str | None:
    """Guess why some text is not the number that was asked for."""
    unit = schema.get("x-unit", "")
    text = without_unit(typed, unit)
    if either := THOUSANDS_OR_DECIMALS.fullmatch(text):
        if "number" in types_of(schema):
            return both_readings(either)
        return f"this could be thousands or decimals; for thousands, type {either['before']}{either['after']}"
    if "x-declared" not in schema:
        return None
    if read_amount(text, schema | {"type": "number"}):
        return 'to allow fractions, give this field the type "number" in kinds/'
    found = _NUMBER_AND_WORDS.fullmatch(text)
    if found and unit:
        return f'this field is in "{unit}"; type the number alone, or with that unit'
    if found:
        return f'type {found["number"]} alone; to have it printed so, give this field "unit: {found["unit"]}" in kinds/'
    return None


def both_readings(either: re.Match[str]) -> str:
    """Give a hint for a number that THOUSANDS_OR_DECIMALS has matched."""
    before = either["before"]
    digits = either["after"].rstrip("0")
    if len(digits) == len(either["after"]):
        digits += "0"  # four places cannot be thousands
    decimals = f"{before}.{digits}".removesuffix(".")
    return f"for thousands, type {before}{either['after']}; for decimals, type {decimals}"


def warn_of_thousands(typed: str, span: Span, report: Report) -> None:
    """Warn of a number such as 1.500.

    Few would end three decimals with a 0, and much of the world writes 1500 as 1.500.
    """
    if (either := THOUSANDS_OR_DECIMALS.fullmatch(typed)) and typed.endswith("0"):
        message = f'"{typed}" could be thousands or decimals, and is read as {number(typed, decimal=True):g}'
        report.warn("two-readings", span, message, both_readings(either))


def _example(schema: Schema) -> str:
    inner = schema.get("items", schema)
    keys = inner.get("required") or list(inner.get("properties", ()))[:2]
    if "items" in schema:
        first = f"{keys[0]}: …" if keys else "…"
        return f'start each entry on a line of its own, indented, like "- {first}"'
    if keys:
        return f'give it keys, such as "{keys[0]}: …", each on a line of its own and with a space after the colon'
    return str(schema.get("description", "retype it"))


def explain_shape(node: Node, schema: Schema, name: str, report: Report) -> None:
    types = types_of(schema)
    line = node.file.line(node.row)
    one_line = node.row == node.end_row or (node.pairs is not None and len(node.pairs) == 1 and not node.flow)
    end = node.end_column if node.row == node.end_row else None
    message = f"{name} must be {expected(schema)}"
    hint = _example(schema)
    if node.text is not None and "array" in types and "string" in types:
        message = f"{name} has commas but no brackets, so it could be one value or several"
        listed = f"{line[: node.column]}[{node.text}]{node.rest_of_line}"
        hint = f"if it is one value, put it in quotes; for several, type:\n{listed}"
    elif node.items and "array" not in types and schema.keys() & {"x-ref", "x-several"}:
        # In quotes, the list would only become a name that nothing has.
        message = f"{name} takes one name, and not a list"
        hint = "type one name, with no brackets"
        if len(node.items) > 1 and "x-several" in schema:
            hint = schema["x-several"]
    elif node.text is None and "string" in types and "array" not in types and one_line:
        sign = f'starts with "{line[node.column]}"' if node.flow else 'holds ": "'
        message = f"text that {sign} needs quotes"
        hint = f"type it like this:\n{with_quotes(line, node.column, end)}"
    report.error("wrong-type", node.span, message, hint)


def _key_by_alias(word: str, keys: list[str], schema: Schema) -> str | None:
    """Find the key that has another spelling very like a word."""
    by_alias = {alias: key for key in keys for alias in schema["properties"][key].get("x-aliases", ())}
    alias = closest(word, by_alias, 0.8)
    return by_alias[alias] if alias else None


def explain_key(key: Node, name: str, report: Report, *, unused: list[str], schema: Schema, outer: Schema) -> None:
    word = key_of(key.text or "")
    known = schema["properties"]
    holders = [holder for holder, inner in known.items() if word in inner.get("items", inner).get("properties", ())]
    likely = (
        closest(word, unused, 0.75)
        or _key_by_alias(word, unused, schema)
        or closest(word, unused)
        or closest(word, known, 0.75)
    )
    if ":" in word and word.partition(":")[0] in known:
        hint = "a colon needs a space after it"
    elif word in schema.get("x-instead", ()):
        hint = schema["x-instead"][word]
    elif word in schema.get("x-worked-out", ()):
        hint = "a formula in kinds/ works it out, so remove this"
    elif "audience" in known and is_gm_tag(word):
        hint = 'to keep it from players, type "audience: gm"'
    elif word in outer.get("properties", ()):
        hint = f'"{word}" belongs one level further out; check its indentation'
    elif holders and not closest(word, unused, 0.75):
        hint = f'"{word}" belongs under "{holders[0]}"; check its indentation'
    elif likely:
        hint = f'did you mean "{likely}"?'
    else:
        own = '; put facts of your own under "fields:"' if "fields" in known else ""
        hint = f"it can have {listing(known, most=40)}{own}"
    report.error("unknown-key", key.span, f'{name} has no key called "{key.text}"', hint)


def explain_repeated_key(name: str, earlier: tuple[Node, Node], later: tuple[Node, Node], report: Report) -> None:
    hints = ['keep one; if this starts a new entry, put "- " before each entry and indent its lines']
    if earlier[1].pairs and later[1].pairs:
        hints = [
            f"{JOIN_THEM}{_joined(name, earlier[1], later[1])}",
            'or, if this starts a new entry, put "- " before it; nothing in the entry above then applies to it',
        ]
    report.error("duplicate-key", later[0].span, f'"{name}" is given twice', *hints, also=earlier[0].span)


def _joined(name: str, one: Node, other: Node) -> str:
    """Say how two mappings become one, in the author's own text where that is short."""
    keys = [key_of(key.text or "") for node in (one, other) for key, _ in node.pairs or ()]
    if len(set(keys)) < len(keys):
        return ", with each key once"
    if not all(node.flow and node.row == node.end_row for node in (one, other)):
        return f', under the first "{name}"'
    insides = (node.file.line(node.row)[node.column + 1 : node.end_column - 1].strip(" ,") for node in (one, other))
    return f":\n{name}: {{{', '.join(insides)}}}"
