"""What an edit to a YAML file must know of it: where it has braces, and which of its values an alias repeats."""

from typing import NamedTuple

import yaml

from builder.diagnostics import WrongCall
from builder.source.saved_text import Place, as_read, place_of


class Layout(NamedTuple):
    shared: list[tuple[Place, Place]]  # where each value that an alias repeats starts and ends
    braces: set[Place]  # where each mapping in { } starts


def refuse_if_shared(place: Place, layout: Layout, name: str) -> None:
    if any(start <= place < end for start, end in layout.shared):
        raise WrongCall(
            f"{name} shares line {place[0]} through a YAML anchor; "
            "make the change by hand, so that no other entry moves"
        )


def layout_of(text: str, name: str) -> Layout:
    try:
        events = list(yaml.parse(as_read(text), Loader=yaml.CSafeLoader))
    except yaml.YAMLError:
        raise WrongCall(f"{name} has changed; run this again") from None
    layout = Layout(shared=[], braces=set())
    opened = []
    anchored: dict[str | None, tuple[Place, Place]] = {}
    for event in events:
        if isinstance(event, yaml.AliasEvent) and event.anchor in anchored:
            layout.shared.append(anchored[event.anchor])
        if isinstance(event, yaml.MappingStartEvent) and event.flow_style:
            layout.braces.add(place_of(event.start_mark))
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionStartEvent):
            opened.append(event)
        if isinstance(event, yaml.ScalarEvent | yaml.CollectionEndEvent):
            start = opened.pop()
            anchored[start.anchor] = place_of(start.start_mark), place_of(event.end_mark)
    return layout
