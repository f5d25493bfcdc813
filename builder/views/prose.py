"""Markdown to HTML, once, for the site and for print."""

import re
from collections.abc import Sequence
from hashlib import sha256
from html import unescape
from pathlib import PurePosixPath
from typing import Any, Protocol
from urllib.parse import unquote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from builder.check.pictures import is_remote, locate
from builder.check.targets import Target, anchors, file_target, is_external, link_targets, special_form
from builder.model.entries import Chapter, Entry
from builder.model.game import Game
from builder.model.names import fold
from builder.source.html import clean, escape_unknown_tags
from builder.source.markdown import dialect, plain, walk

_TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
_ROW = re.compile(r"<tr>.*?</tr>", re.DOTALL)
_PICTURE = re.compile(r'<img(?: \w+="[^"]*")*>')
_WIDE_COLUMNS = 5


class Medium(Protocol):
    """How links and pictures are addressed in the site, the book, or a loose sheet."""

    name: str

    def link(self, target: Target) -> str | None: ...

    def anchor(self, target: Target) -> str: ...

    def picture(self, path: str) -> str: ...


class Parts(Protocol):
    """What prose can call up."""

    game: Game
    medium: Medium

    def link(self, address: str, label: str = "", anchor: str = "") -> Markup: ...

    def embed(self, address: str) -> Markup: ...

    def figure(self, form: str, name: str) -> Markup: ...

    def setting(self, name: str) -> str: ...

    def href(self, target: Target) -> str | None: ...


def render_prose(text: str, parts: Parts, here: Entry | None = None) -> Markup:
    return Markup(_Prose(text, parts, here).html())


class _Prose(RendererHTML):
    """An author's HTML is cleaned, and ours must not be. So ours waits behind placeholders until then."""

    def __init__(self, text: str, parts: Parts, here: Entry | None) -> None:
        super().__init__()
        self._text, self._parts, self._here, self._game = text, parts, here, parts.game
        self._chapter = isinstance(here, Chapter)
        self._held: list[str] = []
        self._mark = f"HOLD{sha256(text.encode()).hexdigest()[:12]}"

    def html(self) -> str:
        parser, env = dialect(self._chapter), dict[str, Any]()
        tokens = parser.parse(self._text, env)
        self._arrange(tokens)
        html = clean(self.render(tokens, parser.options, env), self._address)
        html = _TABLE.sub(_framed_table, _PICTURE.sub(_described, html))
        html = re.sub(r"<a>(.*?)</a>", r"\1", html, flags=re.DOTALL)
        # A block cannot stand inside a paragraph, so the paragraph ends before it and starts again after.
        html = re.sub(r"<p>.*?</p>", self._split_paragraph, html, flags=re.DOTALL)
        html = re.sub(rf"<(h\d)>{self._mark}A(\d+)X", lambda at: f'<{at[1]} id="{self._held[int(at[2])]}">', html)
        # Only between tags: a placeholder that was typed into an attribute must not become markup there.
        pieces = re.split(r"(<(?:[^>\"]|\"[^\"]*\")*>)", html)
        pieces[::2] = [self._release(piece) for piece in pieces[::2]]
        return "".join(pieces).strip()

    def _release(self, text: str) -> str:
        return re.sub(rf"{self._mark}[IB](\d+)X", lambda at: self._held[int(at[1])], text)

    def _hold(self, html: str, sort: str = "I") -> str:
        self._held.append(str(html))
        return f"{self._mark}{sort}{len(self._held) - 1}X"

    def _split_paragraph(self, paragraph: re.Match[str]) -> str:
        pieces = re.split(rf"({self._mark}B\d+X)", paragraph[0][3:-4])
        pieces[::2] = [f"<p>{piece.strip()}</p>" if piece.strip() else "" for piece in pieces[::2]]
        return "".join(pieces)

    def _arrange(self, tokens: list[Token]) -> None:
        opens = [at for at, token in enumerate(tokens) if token.type == "heading_open"]
        if self._here and self._chapter:
            for at, anchor in zip(opens, anchors(self._text), strict=True):
                name = self._parts.medium.anchor(Target(self._here.address, anchor))
                tokens[at].meta["anchor"] = self._hold(escape(name), "A")
            # The page has a title already, which the first heading usually is.
            if opens[:1] == [0] and tokens[0].tag == "h1" and plain(tokens[1]) == self._here.name:
                tokens[:3] = [Token("title", "", 0, content=self._held[0])]
        else:
            for at in opens:
                tokens[at].tag = tokens[at + 2].tag = "h5"
        for token in walk(tokens):
            if align := str(token.attrs.pop("style", "")).removeprefix("text-align:"):
                token.attrs["align"] = align

    def _address(self, attribute: str, address: str) -> str | None:
        if attribute == "src":
            origin = self._game.origins.get(self._here.address) if self._here else None
            beside = origin.span().file if origin else ""
            found = None if is_remote(address) else locate(self._game.folder, unquote(address), beside)
            return found and self._parts.medium.picture(found)
        if is_external(address):
            return address
        target = file_target(self._game, unquote(address), self._here)
        return self._parts.href(target) if target else None

    def _target(self, token: Token) -> tuple[Target | None, str]:
        found = link_targets(self._game, token.content, self._here)
        if not found:
            return None, token.info or token.content
        entry = self._game.entries.get(found[0].address)
        typed = token.content.rpartition("#")[2] if found[0].anchor else token.content
        # Words that name the entry stay as typed, to suit their sentence; ids and former names do not.
        names = (entry.name, *getattr(entry, "steps", ())) if entry else ()
        as_typed = found[0].anchor or fold(typed) in map(fold, names)
        return found[0], token.info or (typed if as_typed else "")

    # markdown-it calls the methods below by the type of each token.

    def title(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return self._hold(f'<span id="{tokens[at].content}"></span>')

    def heading_open(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return f"<{tokens[at].tag}>{tokens[at].meta.get('anchor', '')}"

    def html_block(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return escape_unknown_tags(tokens[at].content)

    def html_inline(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return self.html_block(tokens, at)

    def wiki_link(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        if form := special_form(self._game, tokens[at].content):
            return str(escape(self._parts.setting(form[1]))) if form[0] == "setting" else ""
        target, label = self._target(tokens[at])
        return self._hold(self._parts.link(target.address, label, target.anchor) if target else escape(label))

    def embed(self, tokens: Sequence[Token], at: int, *rest: Any) -> str:
        if (form := special_form(self._game, tokens[at].content)) and form[0] != "setting":
            return self._hold(self._parts.figure(form[0], form[1].lower()), "B")
        target = None if form else self._target(tokens[at])[0]
        if target is None or target.address not in self._game.entries:
            return self.wiki_link(tokens, at, *rest)
        return self._hold(self._parts.embed(target.address), "B")

    def _note(self, token: Token) -> str:
        anchor = f"note.{token.meta['id'] + 1}"
        return str(escape(self._parts.medium.anchor(Target(self._here.address if self._here else "", anchor))))

    def footnote_ref(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        token = tokens[at]
        return self._hold(f'<sup><a class="note" href="#{self._note(token)}">{token.meta["id"] + 1}</a></sup>')

    def footnote_open(self, tokens: Sequence[Token], at: int, *_: Any) -> str:
        return "<li>" + self._hold(f'<span id="{self._note(tokens[at])}"></span>')

    def footnote_close(self, *_: Any) -> str:
        return "</li>"

    def footnote_block_open(self, *_: Any) -> str:
        return "<hr><ol>"

    def footnote_block_close(self, *_: Any) -> str:
        return "</ol>"

    def footnote_anchor(self, *_: Any) -> str:
        return ""


def _described(picture: re.Match[str]) -> str:
    """A picture that is left out leaves its description. One with no description is given its file's name."""
    said = dict(re.findall(r'(\w+)="([^"]*)"', picture[0]))
    if "src" not in said:
        return str(escape(unescape(said.get("alt", ""))))
    said["alt"] = said.get("alt") or str(escape(PurePosixPath(unquote(said["src"])).stem))
    return "<img " + " ".join(f'{name}="{value}"' for name, value in said.items()) + ">"


def _framed_table(table: re.Match[str]) -> str:
    """The frame scrolls on a phone; in the book, a wide table takes both columns."""
    columns = max((len(re.findall("<t[dh][ >]", row)) for row in _ROW.findall(table[0])), default=0)
    return f'<div class="table{" wide" * (columns >= _WIDE_COLUMNS)}" tabindex="0">{table[0]}</div>'


def unwrapped(html: Markup) -> Markup:
    """A single paragraph without its tags, so that it can run on from a label."""
    single = html.startswith("<p>") and html.endswith("</p>") and html.count(Markup("<p>")) == 1
    return html[3:-4] if single else html
