"""CommonMark with tables, [[links]] and ![[embeds]]. Chapters also take what other tools write."""

from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from builder.source.markdown.emphasis import emphasis_plugin
from builder.source.markdown.html_rules import html_plugin
from builder.source.markdown.links import links_plugin
from builder.source.markdown.sidebars import callouts_plugin, sidebars_plugin
from builder.source.markdown.spans import spans_plugin
from builder.source.markdown.tables import tables_plugin

# The parser drops, without a word, what lies deeper than this. A list in a list counts twice.
MAX_NESTING = 100


@cache
def dialect(chapter: bool) -> MarkdownIt:
    """In text fields, HTML shows as typed."""
    parser = MarkdownIt("commonmark", {"html": chapter, "maxNesting": MAX_NESTING}).enable("strikethrough")
    parser.disable("text_join")  # it would leave no way to tell a sign that was escaped
    for plugin in (tables_plugin, links_plugin, emphasis_plugin, callouts_plugin):
        parser.use(plugin)
    if chapter:
        parser.use(footnote_plugin).use(html_plugin).use(sidebars_plugin).use(spans_plugin)
    else:
        # A text field has no link definitions, and its indented lines are not meant as code.
        parser.disable(["reference", "code"])
    return parser
