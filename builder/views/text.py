"""Plain text from HTML that we rendered ourselves."""

import re
from html import unescape

_UNSEEN = re.compile(r"<(svg|header|nav)\b.*?</\1>", re.DOTALL)
_BLOCK_END = re.compile(r"</(?:p|div|li|h\d|tr|figcaption)>|<br>")
_CELL_END = re.compile(r"</t[dh]>|</b>(?=<)")


def plain_text(html: str) -> str:
    """A line for each block."""
    blocks = _BLOCK_END.split(_CELL_END.sub(" ", _UNSEEN.sub("", str(html))))
    lines = (" ".join(unescape(re.sub(r"<[^>]*>", "", block)).split()) for block in blocks)
    return "\n".join(filter(None, lines))
