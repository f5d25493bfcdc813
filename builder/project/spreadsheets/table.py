"""A spreadsheet's rows as the nodes that YAML would give, so that the same checks read both."""

from dataclasses import replace
from typing import Any

from builder.check.schemas import Schema
from builder.diagnostics import Diagnostic, Report, Span, closest
from builder.model.game import Game
from builder.model.names import fold
from builder.project.spreadsheets.columns import column_for, values_in
from builder.project.spreadsheets.files import Rows, Unreadable, header_of
from builder.source.files import SourceFile
from builder.source.nodes import Node, Path


def letters(column: int) -> str:
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Table:
    def __init__(self, name: str, schema: Schema, game: Game) -> None:
        self.file, self.schema = SourceFile(name, ""), schema
        # "Destroy" alone is enough for "goals Destroy", and "Daring" for "facets Daring".
        self.short = {fold(goal): "goals" for goal in game.rules.goals} | {
            fold(facet): "facets" for facet in game.rules.facets.names
        }
        self.rows: Rows = []
        self.header: list[str] = []

    def column(self, heading: str) -> tuple[Path, Schema] | None:
        under = next((key for word, key in self.short.items() if fold(heading).startswith(word)), "")
        if not heading.strip() or len(heading) > 300:
            return None
        return column_for(heading, self.schema) or (column_for(f"{under} {heading}", self.schema) if under else None)

    def score(self, row: list[Any]) -> int:
        paths = [found[0] for cell in row if isinstance(cell, str) and (found := self.column(cell))]
        return len(paths) * (("name",) in paths)

    def nodes(self, rows: Rows, report: Report) -> list[Node]:
        score, top = header_of(rows, self.score)
        if not score:
            hint = 'put a row of headings above the entries, with "name" as one of them'
            report.error("bad-spreadsheet", Span(self.file.name), 'no row has the heading "name"', hint)
            return []
        self.rows, self.header = rows, [cell.strip() if isinstance(cell, str) else "" for cell in rows[top]]
        columns = self._columns(top, report)
        entries = (self._entry(at, columns, report) for at in range(top + 1, len(rows)) if rows[at] != rows[top])
        return [entry for entry in entries if entry]

    def _columns(self, top: int, report: Report) -> dict[int, tuple[Path, Schema]]:
        columns: dict[int, tuple[Path, Schema]] = {}
        for at, heading in ((at, heading) for at, heading in enumerate(self.header) if heading):
            found, span = self.column(heading), self.file.span(top, at)
            if not found and (likely := closest(heading, self.schema["properties"], 0.8)) and self.column(likely):
                hint = f'did you mean "{likely}"? To keep it as a fact of your own, call it "fields {heading}"'
                report.error("unknown-key", span, f'no key is called "{heading}"', hint)
            elif not found:
                hint = "it is printed as a fact of your own; to give it a type, declare it in kinds/"
                report.warn("extra-column", span, f'no key is called "{heading}", so it is kept under "fields"', hint)
            found = found or (("fields", heading), {})
            if found[0] in (path for path, _ in columns.values()):
                report.error("duplicate-key", span, f'two columns are for "{heading}"', "remove or rename one")
            columns[at] = found
        return columns

    def _entry(self, row: int, columns: dict[int, tuple[Path, Schema]], report: Report) -> Node | None:
        tree: dict[Any, Any] = {}
        for at, cell in enumerate(self.rows[row]):
            span = self.file.span(row, at)
            if isinstance(cell, Unreadable):
                report.error("bad-spreadsheet", span, f"this cell {cell.why}", cell.hint)
            elif cell.strip() and at not in columns:
                hint = "give the column a heading; or, if a separator has split a text in two, put the text in quotes"
                report.error("bad-spreadsheet", span, "this cell is in a column with no heading", hint)
            elif cell.strip():
                if columns[at][0] == ("name",) and fold(cell).rstrip(":") in ("total", "totals", "sum", "average"):
                    hint = "if it is a row of sums, delete it and import again with --replace"
                    report.warn("total-row", span, f'this becomes an entry called "{cell.strip()}"', hint)
                path, values = columns[at][0], values_in(cell.strip(), columns[at][1])
                leaves = (
                    {path: values}
                    if isinstance(values, str)
                    else {(*path, n - len(values)): one for n, one in enumerate(values)}
                )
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
        cell = self.rows[row][column]
        text = cell.partition("\n")[0] if isinstance(cell, str) else ""
        heading = f' ("{self.header[column]}")' if column < len(self.header) and self.header[column] else ""
        span = Span(self.file.name, row + 1, column + 1, max(1, len(text)), " " * column + text)
        return replace(found, span=span, message=f"row {row + 1}, column {letters(column)}{heading}: {found.message}")
