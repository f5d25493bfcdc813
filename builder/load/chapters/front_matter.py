"""The keys at the top of a chapter: ours, and those that Jekyll, Hugo, Docusaurus and Obsidian keep there."""

import json
import re
import tomllib
from dataclasses import dataclass, field, replace

from builder.diagnostics import Report, Span, closest, counted, listing
from builder.load.schema.record import Record
from builder.load.schema.scalars import number, truth
from builder.load.schema.schemas import schema_for
from builder.load.schema.typed import read_record
from builder.model.names import key_of
from builder.source.files import SourceFile
from builder.source.nodes import Node
from builder.source.yaml_file import parse_yaml

# A chapter may also open with a rule, "---", so what follows must start like YAML: remarks, then a key.
_YAML = re.compile(
    r"""\s*---[ \t]*\n(?:(?:[ \t]*(?:#[^\n]*)?\n)*["']?[\w-][\w -]*["']?:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)""",
    re.DOTALL,
)
_TOML = re.compile(r"\s*\+\+\+[ \t]*\n(\s*[\w-]+ *=.*?\n)\+\+\+[ \t]*(?:\n|$)", re.DOTALL)
_ORDER = ("order", "nav_order", "sidebar_position", "weight")
_PARENTS = ("parent", "grand_parent")
_ADDRESSES = ("permalink", "slug", "url")
_PUBLISHED = ("published", "publish")
# Other tools write these in ways that we do not, and nothing is at stake in them.
_LISTS = ("tags", "aliases")
PICTURES = ("image", "background")
_LOOSE = (*_LISTS, *PICTURES)


@dataclass
class FrontMatter:
    """`length` is how much of the file it takes. `unused` has the place of each key that we do not read."""

    length: int = 0
    record: Record | None = None
    others: dict[str, str] = field(default_factory=dict)
    unused: dict[str, Span] = field(default_factory=dict)

    @property
    def order(self) -> float | None:
        typed = next((self.others[key] for key in _ORDER if key in self.others), "")
        return number(typed, decimal=True)

    @property
    def parents(self) -> list[str]:
        """Titles, the nearest first."""
        return [self.others[key] for key in _PARENTS if self.others.get(key)]

    @property
    def addresses(self) -> tuple[str, ...]:
        return tuple(self.others[key] for key in _ADDRESSES if self.others.get(key))

    @property
    def unpublished(self) -> bool:
        return any(truth(self.others.get(key, "")) is False for key in _PUBLISHED)


def read_front_matter(file: SourceFile, report: Report) -> FrontMatter:
    if found := _YAML.match(file.text):
        documents = parse_yaml(SourceFile(file.name, found[0]), report)
    elif found := _TOML.match(file.text):
        documents = _toml_as_yaml(file, found, report)
    else:
        return FrontMatter()
    front = FrontMatter(found.end())
    if documents:
        _sort_keys(documents[0], front, report)
    return front


def _toml_as_yaml(file: SourceFile, found: re.Match[str], report: Report) -> list[Node] | None:
    """Each key stays on its line, so that messages do too."""
    try:
        data = tomllib.loads(found[1])
    except (tomllib.TOMLDecodeError, RecursionError, ValueError) as error:
        hint = 'write each line like: title = "The Ferry"'
        report.error("wrong-form", file.span(0), f"this front matter cannot be read: {error}", hint)
        return None
    lines = []
    for line in found[0].split("\n"):
        key = line.partition("=")[0].strip()
        lines.append(f"{key}: {json.dumps(data.pop(key), ensure_ascii=False, default=str)}" if key in data else "")
    return parse_yaml(SourceFile(file.name, "\n".join(lines)), report)


def _sort_keys(node: Node, front: FrontMatter, report: Report) -> None:
    schema, ours = schema_for("chapter"), list[tuple[Node, Node]]()
    for key, value in node.pairs or ():
        word = key_of(key.text or "")
        if word in (*_ORDER, *_PARENTS, *_ADDRESSES, *_PUBLISHED):
            front.others[word] = value.text or ""
        elif word in PICTURES and value.text is None:
            front.unused[key.text or ""] = key.span
        elif word in _LISTS and value.plain and "," in (value.text or ""):
            words = [replace(value, text=one.strip()) for one in dict.fromkeys((value.text or "").split(","))]
            ours.append((key, replace(value, text=None, plain=False, items=words)))
        elif closest(word, schema["properties"], 0.8) or closest(word, ("audience", "draft"), 0.75):
            ours.append((key, value))
        else:
            front.unused[key.text or ""] = key.span
    found = Report()
    front.record = read_record(replace(node, pairs=ours) if node.pairs else node, schema, "chapter", found)
    loose = [value for key, value in ours if key_of(key.text or "") in _LOOSE]
    for problem in found.diagnostics:
        # A slip must not stop the build, unless it may have been meant to keep the chapter from someone.
        secret = closest(problem.span.source.partition(":")[0], ("audience", "draft"), 0.75)
        in_loose = any(value.row < problem.span.line <= value.end_row + 1 for value in loose)
        if not secret and (problem.code == "unknown-key" or (in_loose and problem.span.column > 1)):
            report.warn("unused-front-matter", problem.span, problem.message, *problem.hints)
        else:
            report.add(problem)


def report_unused(fronts: list[FrontMatter], report: Report) -> None:
    """Once for each key, however many chapters have it."""
    places: dict[str, list[Span]] = {}
    for front in fronts:
        if front.record and "unused-front-matter" not in front.record.kept().get("silence", ()):
            for key, span in front.unused.items():
                places.setdefault(key, []).append(span)
    known = listing(schema_for("chapter")["properties"])
    for key, spans in places.items():
        elsewhere = f" here and in {counted(len(spans) - 1, 'other file')}" if len(spans) > 1 else ""
        hint = f'Hexwright reads {known}; to keep "{key}" for another tool, add to game.yaml:\n'
        hint += "silence: [unused-front-matter]"
        report.warn("unused-front-matter", spans[0], f'"{key}" is not used, and is passed over{elsewhere}', hint)
