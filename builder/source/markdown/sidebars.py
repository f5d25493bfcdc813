"""Parser rules for the sidebars and breaks of Obsidian, Docusaurus, Homebrewery and Jekyll."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from builder.source.markdown.links import style_names

_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?(.*)\n?")
_LINE = re.compile(
    r"""
    (?P<colons>:::+\ *(?:(?P<sort>[A-Za-z][\w-]*)(?:\[(?P<bracketed>.*)\]|\ +(?P<title>[^{].*))?\ *)?
        (?P<braces>\{.*\})?)
    | (?P<brew>\{\{(?:"[^"]*"|[^\s"{}])*+)
    | (?P<brew_end>\}\})
    | <TabItem\b(?:[^<>]*?\blabel=["'](?P<tab>[^"']*)["'])?[^<>]*>
    | \\(?P<break>page|column)(?:break)?(?:\ *\{.*\})?
    | ::? | </?Tabs\b[^<>]*> | </TabItem> | \{%-?\ *(?:end)?raw\ *-?%\}
    | (?P<styles>\{(?::\ ?[.\#]|[.\#][A-Za-z]|[a-z-]+:[^\s{}]+\}$|:\ ?[\w-]+=)[^{}]*\}?)  # for the block above
    """,
    re.VERBOSE,
)
_BREW_SIDEBARS = re.compile(r"\b(?:note|descriptive|monster|quote)\b")
_ONE_PICTURE = re.compile(r"!\[[^\[\]\n]*\]\([^\s()]+(?: \"[^\"\n]*\")?\)")
_CLOSED = re.compile(r"\{[:.][^{}]{0,400}\}")
_LONGEST_LINE = 1000


def callouts_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.after("block", "callouts", _callouts)


def sidebars_plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("table", "marks", _marks, {"alt": ["paragraph", "reference", "blockquote"]})


def _title(words: str, rows: list[int] | None) -> list[Token]:
    return [
        Token("callout_open", "h4", 1, block=True),
        Token("inline", "", 0, content=words, children=[], map=rows),
        Token("callout_close", "h4", -1, block=True),
    ]


def _callouts(state: StateCore) -> None:
    """Obsidian's "> [!tip] Title" becomes a sidebar with that title."""
    tokens, arranged = state.tokens, []
    for at, token in enumerate(tokens):
        arranged.append(token)
        opens_with_words = token.type == "blockquote_open" and tokens[at + 1].type == "paragraph_open"
        if opens_with_words and (callout := _CALLOUT.match(tokens[at + 2].content)):
            tokens[at + 2].content = tokens[at + 2].content[callout.end() :]
            arranged += _title(callout[2].strip() or callout[1].capitalize(), token.map)
    tokens[:] = arranged


def _marks(state: StateBlock, row: int, _end: int, silent: bool) -> bool:
    """A line that holds no text, but opens, closes or styles some."""
    start = state.bMarks[row] + state.tShift[row]
    if state.src[start : start + 1] not in ":{}<\\" or state.eMarks[row] - start > _LONGEST_LINE:
        return False
    line = _LINE.fullmatch(state.src[start : state.eMarks[row]].rstrip())
    if line is None or silent:
        return line is not None
    open_boxes: list[bool] = state.env.setdefault("boxes", [])  # for each, whether it is a sidebar
    if line["sort"] or line["braces"] or line["brew"]:
        open_boxes.append(not line["brew"] or bool(_BREW_SIDEBARS.search(line["brew"])))
        if open_boxes[-1]:
            state.push("sidebar_start", "", 0).map = [row, row + 1]
        if line["sort"]:
            state.tokens += _title(line["bracketed"] or line["title"] or line["sort"].capitalize(), [row, row + 1])
    elif line["colons"] or line["brew_end"]:
        if open_boxes and open_boxes.pop():
            state.push("sidebar_end", "", 0)
    elif line["tab"]:
        state.tokens += _title(line["tab"], [row, row + 1])
    elif line["break"]:
        state.push("print_break", "", 0).info = line["break"]
    elif line["styles"]:
        _style_block_above(state.tokens, line["styles"])
    state.line = row + 1
    return True


def _style_block_above(tokens: list[Token], braces: str) -> None:
    """A table takes a width, and a picture that stands alone takes a place."""
    above = tokens[-1].type if tokens else ""
    if above == "table_close":
        table = next(token for token in reversed(tokens) if token.type == "table_open")
        for width in {"wide", "narrow"}.intersection(style_names(braces)[:1]):
            table.attrs["data-width"] = width
    elif above == "paragraph_close" and _ONE_PICTURE.fullmatch(tokens[-2].content) and _CLOSED.fullmatch(braces):
        tokens[-2].content += braces
