"""Reads the Markdown chapters in rules/."""

import re
from pathlib import Path, PurePosixPath

from builder.check.entries import Shelf
from builder.check.record import Record
from builder.check.schemas import schema_for
from builder.check.typed import read_record
from builder.diagnostics import Report, closest
from builder.model.entries import Chapter
from builder.model.kinds import CHAPTERS
from builder.model.names import slug
from builder.source.files import SourceFile, read_text
from builder.source.markdown import headings
from builder.source.nodes import Node, Places
from builder.source.yaml_file import parse_yaml

# A chapter may also open with a rule, "---", so what follows must start like YAML: remarks, then a key.
_FRONT_MATTER = re.compile(
    r"""\s*---[ \t]*\n(?:(?:[ \t]*(?:#[^\n]*)?\n)*["']?[\w-][\w -]*["']?:.*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)""",
    re.DOTALL,
)
_NUMBER = re.compile(r"^\d+[\s._-]+(?=\S)")


def read_chapters(folder: Path, names: list[str], shelf: Shelf, report: Report) -> None:
    for name in names:
        if file := read_text(folder, name, report):
            _read_chapter(file, shelf, report)
        else:
            shelf.lost(CHAPTERS, name)


def _read_chapter(file: SourceFile, shelf: Shelf, report: Report) -> None:
    front = _FRONT_MATTER.match(file.text)
    row = front[0].count("\n") if front else 0
    text = file.text[front.end() :] if front else file.text
    body = Node(file, row, 0, len(file.lines) - 1, len(file.lines[-1]), text=text)
    record = _front_matter(file, front[0], report) if front else None
    record = record or Record(Places({(): body}))
    if not text.strip() and not record.data:
        return
    record.places.values[("text",)] = body
    record.prose.append((("text",), text))
    data = record.kept()
    stem = PurePosixPath(file.name).stem
    short = _NUMBER.sub("", stem)
    first = next(iter(headings(text)), None)
    opens = first is not None and first[0] == 1 and not "".join(text.split("\n")[: first[2]]).strip()
    title = data.get("title") or (first and opens and first[1]) or _as_title(short)
    ids = [slug(data["id"])] if "id" in data else [slug(short), slug(file.name.partition("/")[2])]
    id_ = next((id_ for id_ in ids if id_ and f"{CHAPTERS}/{id_}" not in shelf.records), ids[-1] or "chapter")
    chapter = Chapter(
        kind=CHAPTERS,
        id=id_,
        name=title,
        aliases=(*data.get("aliases", ()), stem),
        text=text,
        file=file.name,
        draft=data.get("draft", False),
        audience=data.get("audience", "all"),
        tags=tuple(data.get("tags", ())),
        silence=tuple(data.get("silence", ())),
    )
    shelf.add(chapter, record, record.places.span("id"), report)


def _as_title(stem: str) -> str:
    words = re.sub(r"[-_]+", " ", stem)
    return words[:1].upper() + words[1:]


def _front_matter(file: SourceFile, text: str, report: Report) -> Record | None:
    documents = parse_yaml(SourceFile(file.name, text), report)
    if not documents:
        return None
    # Other tools keep keys of their own here, so one that we do not know must not stop the build,
    # unless it may have been meant to keep the chapter from someone.
    found = Report()
    record = read_record(documents[0], schema_for("chapter"), "chapter", found)
    for problem in found.diagnostics:
        if problem.code != "unknown-key" or closest(problem.span.source.partition(":")[0], ("audience", "draft"), 0.75):
            report.add(problem)
        else:
            report.warn("unused-front-matter", problem.span, problem.message, *problem.hints)
    return record
