"""How the two sides of a simulated fight play, and how many fights answer a question."""

from typing import Literal, get_args

Tactics = Literal["plain", "practised", "skilled"]
TACTICS: tuple[Tactics, ...] = get_args(Tactics)
Gm = Literal["typical", "ruthless"]
FIGHTS = 20_000


def each_gm(flag: Gm | Literal["both"]) -> list[Gm]:
    return list(get_args(Gm)) if flag == "both" else [flag]
