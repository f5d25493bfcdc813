"""The one Markdown dialect: CommonMark with tables, footnotes, [[links]] and ![[embeds]]."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, html_inline
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from builder.source.html import addresses_in, starts_with_known_tag

_WIKI = re.compile(r"(!?)\[\[([^\[\]|\n]{1,300}(?:\n[^\[\]|\n]{1,300})?)(?:\|([^\[\]]{0,300}))?\]\]")
_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?(.*)\n?")
PICTURE_TYPES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")


class Mention(NamedTuple):
    """Something that prose points at. `typed` is the text to look for in the file."""

    form: Literal["link", "embed", "picture", "address"]
    target: str
    typed: str


@cache
def dialect(chapter: bool) -> MarkdownIt:
    """Chapters may hold HTML and footnotes. In text fields, HTML shows as typed."""
    parser = MarkdownIt("commonmark", {"html": chapter, "maxNesting": 100}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("link", "wiki", _wiki)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.core.ruler.after("block", "callouts", _callouts)
    if chapter:
        parser.use(footnote_plugin, inline=False, always_match_refs=False)
        parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
        parser.inline.ruler.at("html_inline", _html_inline)
    else:
        # "[Fire]: burns" would vanish as a link definition, and indented lines are not meant as code.
        parser.disable(["reference", "code"])
    return parser


def _wiki(state: StateInline, silent: bool) -> bool:
    found = _WIKI.match(state.src, state.pos, state.posMax)
    if not found or not found[2].strip():
        return False
    if found[1] and found[2].strip().lower().endswith(PICTURE_TYPES):  # Obsidian's ![[map.png|300]]
        if not silent:
            token = state.push("image", "img", 0)
            token.attrs, token.children = {"src": quote(found[2].strip()), "alt": ""}, []
    elif not silent:
        token = state.push("embed" if found[1] else "wiki_link", "", 0)
        token.content, token.markup = " ".join(found[2].split()), found[0]
        token.info = (found[3] or "").strip()
    state.pos = found.end()
    return True


def _callouts(state: StateCore) -> None:
    """Obsidian's "> [!tip] Title" becomes a sidebar with that title."""
    tokens = state.tokens
    for at in reversed(range(len(tokens) - 3)):
        callout = _CALLOUT.match(tokens[at + 2].content) if tokens[at].type == "blockquote_open" else None
        if callout and tokens[at + 1].type == "paragraph_open":
            title = Token("inline", "", 0, content=callout[2].strip() or callout[1].capitalize(), children=[])
            tokens[at + 2].content = tokens[at + 2].content[callout.end() :]
            tokens[at + 1 : at + 1] = [
                Token("callout_open", "h4", 1, block=True),
                title,
                Token("callout_close", "h4", -1, block=True),
            ]


def _times(state: StateInline, silent: bool) -> bool:
    """A star between two word characters, as in 2*STR, stays a star."""
    at, text = state.pos, state.src
    if text[at] != "*" or not (at and text[at - 1].isalnum() and text[at + 1 : at + 2].isalnum()):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    at = state.bMarks[start] + state.tShift[start]
    return starts_with_known_tag(state.src, at, block=True) and html_block(state, start, end, silent)


def _html_inline(state: StateInline, silent: bool) -> bool:
    return starts_with_known_tag(state.src, state.pos, block=False) and html_inline(state, silent)


def walk(tokens: list[Token]) -> Iterator[Token]:
    for token in tokens:
        yield token
        if token.children and token.type != "image":
            yield from token.children


@lru_cache(maxsize=4096)
def mentions(text: str, chapter: bool = False) -> tuple[Mention, ...]:
    return tuple(_mentions(text, chapter))


def _mentions(text: str, chapter: bool) -> Iterator[Mention]:
    if "[" not in text and not (chapter and "<" in text):
        return
    for token in walk(dialect(chapter).parse(text)):
        if token.type in ("wiki_link", "embed"):
            yield Mention("embed" if token.type == "embed" else "link", token.content, token.markup)
        elif token.type in ("image", "link_open"):
            target = unquote(str(token.attrs.get("src") or token.attrs.get("href") or ""))
            yield Mention("picture" if token.type == "image" else "address", target, target)
        elif token.type in ("html_block", "html_inline"):
            for attribute, target in addresses_in(token.content):
                yield Mention("picture" if attribute == "src" else "address", unquote(target), target)


def plain(inline: Token) -> str:
    """The words of a heading or paragraph."""
    shown = ("text", "code_inline", "wiki_link")
    words = [
        (child.info or child.content if child.type == "wiki_link" else child.content)
        if child.type in shown
        else " " * child.type.endswith("break")
        for child in inline.children or ()
    ]
    return "".join(words).strip()


@lru_cache(maxsize=256)
def headings(text: str) -> list[tuple[int, str, int]]:
    """Each heading's level, words and row."""
    tokens = dialect(True).parse(text)
    return [
        (int(token.tag[1]), plain(tokens[at + 1]), (token.map or [0])[0])
        for at, token in enumerate(tokens)
        if token.type == "heading_open"
    ]
