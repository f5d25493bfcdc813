"""A spreadsheet's rows as the nodes that YAML would give, so that the same checks read both."""

from dataclasses import replace
from typing import Any

from builder.authoring.spreadsheets.columns import column_for
from builder.authoring.spreadsheets.sheet import (
    Merge,
    Rows,
    Sheet,
    Sources,
    Unreadable,
    entry_cells,
    header_of,
    text_of,
)
from builder.authoring.spreadsheets.values import read_cell
from builder.diagnostics import Diagnostic, Report, Span, closest
from builder.load.schema.schemas import Schema
from builder.model.game import Game
from builder.model.names import fold, key_of
from builder.source.files import MAX_BYTES, SourceFile
from builder.source.nodes import Node, Path
from builder.source.pasted import FENCE, FENCE_HINT, FENCE_PROBLEM

Columns = dict[int, tuple[Path, Schema]]


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def _is_worked_out(key: str, schema: Schema) -> bool:
    key = key.replace(".", "_")
    for word, inner in schema.get("properties", {}).items():
        if key.startswith(f"{word}_") and _is_worked_out(
            key[len(word) :].lstrip("_0123456789"), inner.get("items", inner)
        ):
            return True
    return any(key == word or key.startswith(f"{word}_") for word in schema.get("x-worked-out", ()))


class Table:
    def __init__(self, name: str, schema: Schema, game: Game) -> None:
        self.file, self.schema = SourceFile(name, ""), schema
        # "Destroy" alone is enough for "goals Destroy", and "Daring" for "facets Daring".
        self.short = {fold(goal): "goals" for goal in game.rules.goals} | {
            fold(facet): "facets" for facet in game.rules.facets.names
        }
        # And "STR" is for "scores STR".
        for key, inner in schema["properties"].items():
            if "x-own" in inner:
                self.short |= {word.replace("_", " "): key for word in inner.get("properties", ())}
        self.passed_over: set[int] = set()  # the columns that formulas fill
        self.rows: Rows = []
        self.header: list[str] = []

    def column(self, heading: str) -> tuple[Path, Schema] | None:
        under = next((key for word, key in self.short.items() if fold(heading).startswith(word)), "")
        if not heading.strip() or len(heading) > 300:
            return None
        return column_for(heading, self.schema) or (column_for(f"{under} {heading}", self.schema) if under else None)

    def score(self, row: list[str]) -> int:
        paths = [found[0] for cell in row if (found := self.column(cell))]
        return len(paths) if ("name",) in paths else 0

    def nodes(self, sheet: Sheet, report: Report) -> list[Node]:
        score, top = header_of(sheet.rows, self.score)
        if not score:
            hint = 'put a row of headings above the entries, with "name" as one of them'
            report.error("bad-spreadsheet", Span(self.file.name), 'no row has the heading "name"', hint)
            return []
        self.rows, self.header = sheet.rows, [text_of(cell).strip() for cell in sheet.rows[top]]
        columns, entries, size = self._columns(top, report), [], 0
        for sources in entry_cells(sheet, top):
            # Merged cells, and a workbook's shared texts, may repeat far more than the file holds.
            size += sum(len(text_of(self.rows[row][at])) for at, row in sources.items())
            if size > MAX_BYTES:
                report.add(self.too_large())
                return []
            entries.append(self._entry(sources, columns, report))
        for merge in sheet.merges:
            if merge.row > top and merge.last_column > merge.column:
                self._check_banner(merge, columns, report)
        return [entry for entry in entries if entry]

    def too_large(self) -> Diagnostic:
        message = "these entries would make a file of over 5 MB"
        return Diagnostic("error", "too-large", Span(self.file.name), message, ("split the spreadsheet in two",))

    def _check_banner(self, merge: Merge, columns: Columns, report: Report) -> None:
        covered = [path for at, (path, _) in columns.items() if merge.column <= at <= merge.last_column]
        cells = self.rows[merge.row][merge.column :] if merge.row < len(self.rows) else []
        if len(covered) > 1 and covered[0] == ("name",) and cells and (name := text_of(cells[0]).strip()):
            span = self.file.span(merge.row, merge.column)
            hint = "if it is a heading for the rows below, delete it and import again with --replace"
            report.warn("total-row", span, f'this merged cell becomes an entry called "{name}"', hint)

    def _columns(self, top: int, report: Report) -> Columns:
        columns: Columns = {}
        for at, heading in ((at, heading) for at, heading in enumerate(self.header) if heading):
            found, span = self.column(heading), self.file.span(top, at)
            if not found and _is_worked_out(key_of(heading), self.schema):
                hint = "if the two differ, change the formula in kinds/"
                report.warn("extra-column", span, f'a formula gives "{heading}", so this column is left out', hint)
                self.passed_over.add(at)
                continue
            if not found and (likely := closest(heading, self.schema["properties"], 0.8)) and self.column(likely):
                hint = f'did you mean "{likely}"? To keep it as a fact of your own, call it "fields {heading}"'
                report.error("unknown-key", span, f'no key is called "{heading}"', hint)
            elif not found:
                hint = "it is printed as a fact of your own; to give it a type, declare it in kinds/"
                report.warn("extra-column", span, f'no key is called "{heading}", so it is kept under "fields"', hint)
            found = found or (("fields", heading), self.schema["properties"]["fields"]["additionalProperties"])
            if found[0] in (path for path, _ in columns.values()):
                report.error("duplicate-key", span, f'two columns are for "{heading}"', "remove or rename one")
            columns[at] = found
        return columns

    def _entry(self, sources: Sources, columns: Columns, report: Report) -> Node | None:
        tree: dict[Any, Any] = {}
        for at, row in sorted(sources.items()):
            cell, span = self.rows[row][at], self.file.span(row, at)
            if len(sources) == 1 and FENCE.fullmatch(text_of(cell)):
                report.error("bad-spreadsheet", span, FENCE_PROBLEM, FENCE_HINT)
                continue
            if at in self.passed_over:
                continue
            if at not in columns:
                hint = "give the column a heading; or, if a separator has split a text in two, put the text in quotes"
                report.error("bad-spreadsheet", span, "this cell is in a column with no heading", hint)
                continue
            path, schema = columns[at]
            values = read_cell(cell, schema)
            if isinstance(values, Unreadable):
                report.error("bad-spreadsheet", span, f"this cell {values.why}", values.hint)
                continue
            if path == ("name",) and fold(str(values)).rstrip(":") in ("total", "totals", "sum", "average"):
                hint = "if it is a row of sums, delete it and import again with --replace"
                report.warn("total-row", span, f'this becomes an entry called "{values}"', hint)
            # Counted from the end, so that these come before the values of numbered columns.
            leaves = (
                {path: values}
                if isinstance(values, str)
                else {(*path, n - len(values)): one for n, one in enumerate(values)}
            )
            earlier = tree.get(path[0])
            if earlier is not None and isinstance(earlier, Node) != (len(path) == 1 and isinstance(values, str)):
                message = f'this row gives "{path[0]}" both alone and with names'
                report.error("bad-spreadsheet", span, message, "empty one of the cells")
                continue
            for (*parents, last), text in leaves.items():
                branch = tree
                for step in parents:
                    branch = branch.setdefault(step, {})
                branch[last] = Node(self.file, row, at, row, at + 1, text=text)
        return self._node(tree) if tree else None

    def _node(self, tree: dict[Any, Any] | Node) -> Node:
        if isinstance(tree, Node):
            return tree
        children = {step: self._node(inner) for step, inner in tree.items()}
        first = replace(next(iter(children.values())), text=None, items=None, pairs=None)
        if isinstance(next(iter(children)), int):
            return replace(first, items=[children[step] for step in sorted(children)])
        return replace(
            first, pairs=[(replace(child, text=key, items=None, pairs=None), child) for key, child in children.items()]
        )

    def placed(self, found: Diagnostic) -> Diagnostic:
        """With its row and column named, and the cell as its source."""
        row, column = found.span.line - 1, found.span.column - 1
        if found.span.file != self.file.name or not found.span.length or not self.header:
            return found
        text = text_of(self.rows[row][column]).partition("\n")[0]
        heading = f' ("{self.header[column]}")' if column < len(self.header) and self.header[column] else ""
        span = Span(self.file.name, row + 1, column + 1, max(1, len(text)), " " * column + text)
        return replace(found, span=span, message=f"row {row + 1}, column {letters(column)}{heading}: {found.message}")
