"""The addresses in a style sheet: everything that a browser would fetch."""

from collections.abc import Iterator
from typing import Any

import tinycss2
from tinycss2.serializer import serialize_string_value, serialize_url


def read_css(text: str, *, keep_comments: bool) -> list[Any]:
    tokens: list[Any] = tinycss2.parse_component_value_list(text, skip_comments=not keep_comments)
    return tokens


def write_css(tokens: list[Any]) -> str:
    return str(tinycss2.serialize(tokens))


def addresses(tokens: list[Any], *, strings_too: bool = False) -> Iterator[Any]:
    """Yield each token whose `value` is an address. `strings_too` says that a bare string here is one."""
    after_import = False
    for token in tokens:
        if token.type == "url" or (token.type == "string" and (strings_too or after_import)):
            yield token
        elif token.type == "function":
            takes_address = token.lower_name.endswith(("url", "src", "image", "image-set"))
            yield from addresses(token.arguments, strings_too=takes_address)
        elif token.type.endswith("block"):
            yield from addresses(token.content)
        if token.type not in ("whitespace", "comment"):
            after_import = token.type == "at-keyword" and token.lower_value == "import"


def set_address(token: Any, address: str) -> None:
    token.value = address
    if token.type == "url":
        token.representation = f"url({serialize_url(address)})"
    else:
        token.representation = f'"{serialize_string_value(address)}"'
