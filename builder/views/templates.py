"""The Jinja environment for templates/."""

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.sandbox import ImmutableSandboxedEnvironment

from builder.model import BUNDLED


def environment() -> Environment:
    return ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(BUNDLED / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
