"""Writes the generated schema and pages of the manual, and the README's pictures."""

import sys
from enum import EnumType
from io import BytesIO, StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image
from rich.console import Console
from rich.terminal_theme import DIMMED_MONOKAI
from typer.main import get_command

from builder import build_game, check_game
from builder.cli.main import app
from builder.cli.printing import format_diagnostic
from builder.diagnostics import Report
from builder.load.game import default_game
from builder.load.kinds import built_in_kinds
from builder.lookup.terms import our_labels
from builder.schema.schemas import schema_for, types_of
from builder.systems.harmony.generated_schema import generated_schema
from builder.systems.listed import error_codes, readers, warning_codes
from tests.browser import chromium
from tests.helpers import pdf_pages, write

DOCS = Path(__file__).parent
GENERATED_SCHEMA = DOCS.parent / "schemas/generated.schema.json"
MADE = "<!-- Made by docs/make.py. -->\n"
_WORDS = {"string": "text", "integer": "whole number", "boolean": "true/false"}


def table(headings, rows):
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(str(cell).replace("|", "\\|") for cell in line) + " |" for line in lines) + "\n"


def spelled(value):
    return (
        f"`{', '.join(value) if isinstance(value, list) else str(value).lower() if isinstance(value, bool) else value}`"
    )


def takes(schema):
    if "enum" in schema:
        return ", ".join(map(spelled, schema["enum"]))
    if "examples" in schema:
        return "like " + ", ".join(map(spelled, schema["examples"]))
    if "minimum" in schema:
        return f"{schema['minimum']:,} to {schema['maximum']:,}"
    if "properties" in schema or "propertyNames" in schema:
        return "keys" + (f", or its `{schema['x-short']}` alone" if "x-short" in schema else "")
    return f"list: {takes(schema['items'])}" if "items" in schema else _WORDS.get(types_of(schema)[0], "number")


def keys(schema, prefix="", leave_out=()):
    for key, inner in schema.get("properties", {}).items():
        if key not in leave_out:
            default = (
                "required"
                if key in schema.get("required", ())
                else spelled(inner["default"])
                if "default" in inner
                else ""
            )
            yield f"`{prefix}{key}`", takes(inner), default, inner["description"]
            # An effect and a step have sections of their own, and a record's fields are declared as a kind's are.
            if key not in ("effects", "each_turn", "after_side", "steps") and prefix + key != "fields.NAME.fields":
                yield from nested(inner, f"{prefix}{key}")


def nested(schema, path):
    yield from keys(schema, f"{path}.")
    if "items" in schema:
        yield from nested(schema["items"], f"{path}[]")
    if isinstance(schema.get("additionalProperties"), dict):
        yield from nested(schema["additionalProperties"], f"{path}.NAME")


def reference():
    common = schema_for("entry")
    parts = [("game.yaml", schema_for("game"), ()), ("Every entry", common, ())]
    parts += [(kind, schema_for(kind), common["properties"]) for kind in built_in_kinds(readers())]
    parts += [("encounters, with combat", schema_for("combat-encounters"), common["properties"])]
    parts += [("A step of combat", schema_for("game")["properties"]["combat"]["properties"]["each_turn"]["items"], ())]
    parts += [("playtests.yaml", schema_for("playtests"), ())]
    parts += [("playtests.yaml, with combat", schema_for("combat-playtests"), ())]
    parts += [("An effect", schema_for("items")["properties"]["effects"]["items"], ())]
    parts += [("A file in kinds/", schema_for("kind"), ()), ("A chapter's front matter", schema_for("chapter"), ())]
    parts += [("A list block", schema_for("list"), ())]
    text = "# Format reference\n\n`a.b` is the key `b` under `a`, and `a[]` is each entry of the list `a`. One value may stand for a list of one.\n"
    for title, schema, leave_out in parts:
        text += f"\n## {title}\n\n{schema['description']}\n\n" + table(
            ["Key", "Takes", "Default", "Meaning"], keys(schema, "", leave_out)
        )
    labels = [(f"`{key}`", words) for key, words in our_labels(default_game(readers(), (), Report())).items()]
    return f"{text}\n## Labels\n\n{schema_for('terms')['description']}\n\n" + table(["Label", "Ours"], labels)


def diagnostics():
    text = "# Diagnostic codes\n\nAn error stops a build. A warning does so only with `--strict`, and `silence: [its-code]` hides it, in one entry or in `game.yaml`.\n"
    for title, codes in (("Errors", error_codes()), ("Warnings", warning_codes())):
        text += f"\n## {title}\n\n" + table(
            ["Code", "Meaning"], [(f"`{code}`", meaning) for code, meaning in codes.items()]
        )
    return text


def argument_name(argument):
    name = argument.metavar or argument.name.upper()
    return name if argument.required else f"[{name}]"


def flag_meaning(flag):
    """Its help, and the values that it takes if they can be listed."""
    kind = flag.type_descriptor.annotation
    if not flag.help or "|" in (flag.metavar or ""):
        return f"{flag.help or ''} `{flag.metavar}`".strip()
    return f"{flag.help} `{'|'.join(kind)}`" if isinstance(kind, EnumType) else flag.help


def commands():
    text = "# Commands\n\nThe exit status is 0 if all is well, 1 if the game has errors (or warnings, with `--strict`) or `doctor` finds something missing, and 2 for a wrong call.\n"
    text += "Progress goes to standard error. In JSON, exact chances are fractions in strings.\n"
    for name, command in get_command(app).commands.items():
        arguments = [argument_name(one) for one in command.params if one.param_type_name == "argument"]
        flags = [
            (f"`{', '.join(one.opts)}`", flag_meaning(one)) for one in command.params if one.param_type_name == "option"
        ]
        text += f"\n## {' '.join([name, *arguments])}\n\n{command.help}\n" + (
            "\n" + table(["Flag", "Does"], flags) if flags else ""
        )
    return text


PAGES = {"reference.md": reference, "diagnostics.md": diagnostics, "commands.md": commands}


def pictures(scratch):
    """Of the README's own example: its card, the same with a slip in it, and what it is told about balance."""
    example = (
        (DOCS.parent / "README.md").read_text(encoding="utf-8").split("```yaml encounters.yaml\n")[1].split("```")[0]
    )
    write(scratch, {"game.yaml": "title: Marsh Tales", "encounters.yaml": example})
    build_game(scratch, scratch / "build", only=["cards"], overrides=["print.cards.formats=single"])
    card = pypdfium2.PdfDocument(scratch / "build/cards/single/encounters.pdf")[0].render(scale=2.6, crop=(9,) * 4)
    card.to_pil().quantize(64).save(DOCS / "pictures/card.png", optimize=True)
    variants = {
        "diagnostic": example.replace("Daring", "Darring"),
        "finding": example.replace("turns:", "rating: easy\nturns:"),
    }
    with chromium() as browser:
        for name, text in variants.items():
            terminal = Console(record=True, width=96, file=StringIO())
            terminal.print(
                format_diagnostic(check_game(write(scratch, {"encounters.yaml": text})).diagnostics[0]), end=""
            )
            page = browser.new_page()
            frame = '<pre style="font:14px/1.4 monospace;margin:0;padding:14px;width:max-content;background:#1d2024;color:#ddd">{code}</pre>'
            page.set_content(terminal.export_html(theme=DIMMED_MONOKAI, inline_styles=True, code_format=frame))
            page.locator("pre").screenshot(path=DOCS / f"pictures/{name}.png")


def spread(sample):
    """Two spreads of the built sample: its first chapter's, and a class beside an adventure."""
    book, texts = pypdfium2.PdfDocument(sample / "rulebook.pdf"), pdf_pages(sample / "rulebook.pdf")
    found = (next(at for at, text in enumerate(texts) if words in text) for words in ("Play a Diver", "Shudder"))
    pages = [book[at].render(scale=1.5).to_pil().convert("RGB").reduce(2) for at in (3, 4, *found)]
    (width, height), gap = pages[0].size, 14
    strip = Image.new("RGB", (4 * width + 3 * gap + 2, height + 2 * gap), "#d8d2c6")
    for at, page in enumerate(pages):
        strip.paste(page, (gap + at * width + at // 2 * gap + at % 2, gap))
    strip.quantize(256, dither=Image.Dither.NONE).save(DOCS / "pictures/spread.png", optimize=True)


def balance_page(sample):
    """The top of its two charts."""
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1500, "height": 1200})
        page.goto((sample / "site/gm/balance.html").as_uri())
        box = page.locator(".overview").bounding_box()
        clip = {"x": box["x"] - 16, "y": box["y"], "width": box["width"] + 32, "height": 428}
        shot = Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB")
    shot.quantize(128, dither=Image.Dither.NONE).save(DOCS / "pictures/balance.png", optimize=True)


if __name__ == "__main__":
    GENERATED_SCHEMA.write_text(generated_schema(), encoding="utf-8")  # first, as the pages are made from it
    for name, make in PAGES.items():
        (DOCS / name).write_text(MADE + make(), encoding="utf-8")
    if "--no-pictures" not in sys.argv:
        with TemporaryDirectory() as scratch:
            pictures(Path(scratch))
            sample = Path(scratch, "sample")
            build_game(DOCS.parent / "content", sample, only=["book", "site"])
            spread(sample)
            balance_page(sample)
