"""From typed text to a tree, or to a mistake with its place and a hint."""

import re
import unicodedata
from collections.abc import Collection

from builder.dice.notation.dialects import respelt
from builder.dice.notation.digits import is_digit_die
from builder.dice.notation.tree import Dice, Mistake, Node, Number, Operation, Place, TooLarge

MAX_LENGTH = 500
_PLAIN = re.compile(r"(?P<count>[0-9]{1,3})?d(?P<sides>[0-9]{1,5})(?: ?(?P<sign>[-+]) ?(?P<added>[0-9]{1,5}))?")
_LOOK_ALIKES = str.maketrans("−–—‐×·÷“”‘’", "----**/\"\"''")
_GENERAL_HINT = "dice are typed like 2d6+1, 4d6kh3, d8! or (stat)d6, and tests like total >= 10"
BRACKETS_HINT = "put the number of dice in brackets, like (stat)d6"
_ORDER = "after the dice come r1, then !, then kh3 or kl1, in that order and once each"
_REMAINDER = (
    "as / rounds down, the remainder of roll / 11 is roll - roll / 11 * 11; "
    "for doubles on a d100, test roll = roll / 11 * 11"
)
# By what stands before the place of a mistake, and what stands at it.
_HINTS = [
    (re.compile(f"(?:{before})\\s*$"), re.compile(here), hint)
    for before, here, hint in (
        (r"d[0-9f%]+!?", r"d[0-9]", "say which dice are dropped: 4d6dl1 drops the lowest, and 4d6dh1 the highest"),
        (r"d[0-9f%]+", r"(x|e|xo)\b", "for dice that explode on their highest face, type !, like 5d6!"),
        (r"!", r"p\b", "exploding dice add all of each further roll, and are typed with ! alone"),
        (r"d[0-9f%]+", r"(mi|min)[0-9]", "for a die that has a least value, list its faces, like d[2,2,3,4,5,6]"),
        (r"[^\W\d]\w*", r"d[0-9f%(\[]", BRACKETS_HINT),
        (r"count\s*\([^()]*,[^()]*", r"or\b|,", "type the faces like 6, 5+, 2 or less, or 3-4"),
        (r"[0-9)!hlk]", r"r[0-9]|!|k[hl0-9]", _ORDER),
        (r"[0-9]", r"(dis)?adv", "for advantage, type 2d20kh1; for disadvantage, 2d20kl1"),
        (r"[0-9)]", r"d\b", "say how many sides, like 2d6; for a number that changes, type d(sides)"),
        (r"^\s*[0-9]+", r"\(.*d[0-9]", "type the dice alone, without their mean: Hexwright works that out"),
        (r"[\w)]", r"%\s*(?!(?:and|or|if|else|of)\b)[\w(]", _REMAINDER),
        ("=", "[<>]", "type >= or <="),
        (r"[<>=≤≥].*\w", "[<>=≤≥]", 'join two tests with "and", like total >= 7 and total <= 9'),
        ("^", "[<>=≤≥]", "say what is compared, like total >= target"),
        ("", r"&|\|", 'type "and" or "or"'),
        (r"\bif\b.*", r"then\b|$", "type it like: 2 if TEST else 1"),
        # This one has a face after its letter, as in 3d6e6.
        (r"d[0-9]+", r"[ex][0-9]*\b", "for dice that explode on their highest face, type 3d6!"),
        (r"[dk][hl][0-9]*", r"[dk][hl]", "dice can be kept or dropped only once, as in 4d6dl1"),
        (r"[0-9)]", r"[\w(]", "put a sign between the two, such as + or *; words of explanation go in a text"),
    )
]


def read(
    typed: str, path: tuple[str, ...] = (), names: Collection[str] | None = None, functions: Collection[str] = ()
) -> Node:
    """Read an expression. Given a roll's `names`, it reads other dice rollers' spellings too.

    A call of one of the caller's own `functions` becomes an Operation with that name for its sign.
    """
    plain = _PLAIN.fullmatch(typed)
    # Making the parser takes a fifth of a whole `check`, so a game that has only plain dice does without it.
    if plain is None or is_digit_die(plain["sides"].lstrip("0")):
        return parsed(typed, path, names, functions)

    def number(part: str) -> Number:
        return Number(Place(*plain.span(part), path), int(plain[part]))

    place = Place(0, plain.end("sides"), path)
    count = number("count") if plain["count"] else Number(place, 1)
    dice = Dice(place, count=count, sides=number("sides"))
    if not plain["sign"]:
        return dice
    return Operation(Place(*plain.span("sign"), path), plain["sign"], (dice, number("added")))


def parsed(
    typed: str, path: tuple[str, ...] = (), names: Collection[str] | None = None, functions: Collection[str] = ()
) -> Node:
    from lark import UnexpectedInput
    from lark.exceptions import VisitError

    from builder.dice.notation.grammar import TreeBuilder, parser

    if len(typed) > MAX_LENGTH:
        message = f"an expression may have {MAX_LENGTH} characters at most"
        raise TooLarge(Place(MAX_LENGTH, len(typed), path), message, "shorten it")
    text = "".join(map(_plain_letter, typed)).translate(_LOOK_ALIKES)
    if names is not None:
        text = respelt(text, path, names)
    try:
        return TreeBuilder(typed, path, functions).transform(parser().parse(text))
    except UnexpectedInput as error:
        at_end = getattr(getattr(error, "token", None), "type", "") == "$END"
        at = len(text) if at_end else error.pos_in_stream
        raise _explained(text, at or 0, path) from None
    except VisitError as error:
        raise error.orig_exc from None


def _plain_letter(letter: str) -> str:
    """Give a letter's plain form, in lower case. It is always one letter, so that places stay where they are."""
    plain = unicodedata.normalize("NFKC", letter).lower()
    return plain if len(plain) == 1 and unicodedata.category(letter) != "No" else letter


def _explained(text: str, at: int, path: tuple[str, ...]) -> Mistake:
    before = text[:at]
    rest = text[at:]
    hint = next((hint for earlier, here, hint in _HINTS if here.match(rest) and earlier.search(before)), None)
    if hint is None and rest.startswith("%") and (percentage := re.search(r"([\w.]+)\s*$", before)):
        hint = f'type {percentage[1]}, without the "%": a percentage is a plain number here'
    if word := re.match(r"\w+|\S", rest):
        is_in_brackets = before.count("(") + before.count("[") > before.count(")") + before.count("]")
        if word[0] in ")]" and not is_in_brackets:
            hint = "remove it, or add the bracket that it closes"
        return Mistake(Place(at, at + word.end(), path), f'"{word[0]}" cannot stand here', hint or _GENERAL_HINT)
    opened = []
    for place, letter in enumerate(text):
        if letter in "([":
            opened.append(place)
        elif letter in ")]" and opened:
            opened.pop()
    if opened:
        closer = ")" if text[opened[-1]] == "(" else "]"
        return Mistake(Place(opened[-1], opened[-1] + 1, path), "this bracket is never closed", f'add a "{closer}"')
    last = max(0, len(text.rstrip()) - 1)
    if text[last : last + 1] == "+":
        hint = 'add what is missing; for "or more", type a test, like total >= target'
    return Mistake(Place(last, last + 1, path), "something is missing after this", hint or _GENERAL_HINT)
