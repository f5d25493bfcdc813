"""A parser rule for the marks that other tools leave within a line of a chapter."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

_CODE = re.compile(r"(`[^`]{1,1000}`)")
# A Homebrewery span has styles, or one of its own classes. Any other {{ braces }} are text.
_BREW = r"\{\{(?:pen|bonus|attribution|artist|[\w-]{0,40}[:,#][\w#:,.%-]{1,200})"
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), instead)
    for pattern, instead in (
        (r"\{\{(?:pageNumber|footnote|watercolor[0-9]*)\b[^{}]{0,300}\}\}", ""),  # a page's own furniture
        (_BREW + r"(?: ([^{}]{0,2000}))?\}\}", r"\1"),
        (r"^(\*\*[^*\n]{1,200}\*\*) *:: *(.*)\n", r"\1 \2\\\n"),
        (r"^(\*\*[^*\n]{1,200}\*\*) *:: *", r"\1 "),
        (r"(!\[[^\[\]\n]{0,500}\]\([^()\n]{1,500}\))\{: ?\.", r"\1{."),  # a picture's styles are read
        (r"\{: ?(?:\.[\w-]|target=)[^{}\n]{0,200}\}", ""),
        (r"(?<![=\w])==([^\s=](?:[^=\n]{0,1000}[^\s=])?)==(?!=)", r"<mark>\1</mark>"),
        (r"(?<!\S)\*\*([^\s*][^*\n]{0,500}?) \*\*", r"**\1** "),  # exports put the space inside the stars
    )
]
_OWN_ID = re.compile(r" ?\{:? ?#([^{}\s]{1,200}) ?\}$")
_BLOCK_ID = re.compile(r"(?:^|\s)(\^(?=[0-9]*[A-Za-z]|[0-9]{6})[A-Za-z0-9-]{3,40})$")
_TASK = re.compile(r"\[([ xX])\] ")
_LOOK_BACK = 250


def spans_plugin(parser: MarkdownIt) -> None:
    parser.core.ruler.before("inline", "spans", _spans)


def _spans(state: StateCore) -> None:
    for at, token in enumerate(state.tokens):
        if token.type != "inline":
            continue
        text = token.content
        in_heading = state.tokens[at - 1].type == "heading_open"
        if named := (_OWN_ID if in_heading else _BLOCK_ID).search(text, max(0, len(text) - _LOOK_BACK)):
            token.meta["id"], text = named[1], text[: named.start()]
        if at > 1 and state.tokens[at - 2].type == "list_item_open" and (task := _TASK.match(text)):
            text = ("☐ " if task[1] == " " else "☑ ") + text[task.end() :]
        if any(sign in text for sign in ("{", "==", "**")):
            pieces = _CODE.split(text)
            pieces[::2] = map(_rewritten, pieces[::2])
            text = "".join(pieces)
        token.content = text


def _rewritten(text: str) -> str:
    for pattern, instead in _REWRITES:
        text = pattern.sub(instead, text)
    return text
