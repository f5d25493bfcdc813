"""The simulator's data, as flat records. A set of Facets, members, gains or moments is a mask: see codes.py."""

from typing import Annotated, Any

from builder.model.balance import MAX_PARTY

MAX_EFFECTS = 512

PerMember = Annotated[Any, int, MAX_PARTY]
PerPower = Annotated[Any, int, MAX_EFFECTS + 1]
PerEffect = Annotated[Any, int, MAX_EFFECTS]
