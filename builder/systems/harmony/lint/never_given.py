"""Emotions and afflictions that matter to the engine, and that nobody can come by."""

from builder.diagnostics import Report
from builder.model.game import Game
from builder.systems.harmony.model.entries import Affliction, Emotion, Power
from builder.systems.harmony.model.game import all_encounters, all_powers, rules_of
from builder.systems.harmony.rules.phases import actions_of

_KEYS = {"emotions": "stir", "afflictions": "afflict"}


def check_never_given(game: Game, report: Report) -> None:
    if not game.has_sound_rules:
        return
    if not (rules_of(game).encounters and all_encounters(game)):
        return
    if not (game.whole("encounters") and game.whole("characters")):
        return
    given = _given(game)
    for entry, path, power in all_powers(game):
        origin = game.origin(entry)
        if isinstance(power, Emotion | Affliction) and power.effects and power.address not in given:
            message = f"nothing gives {power.name}, so its effects never count"
            report.warn("never-given", origin.span("name"), message, *_hints(power))
        if not origin.sound(*path):
            continue
        for at, effect in enumerate(power.effects):
            for place, id_ in enumerate(effect.feeling):
                emotion = game.get("emotions", id_, Emotion)
                if emotion and emotion.address not in given:
                    span = origin.span(*path, "effects", at, "feeling", place)
                    report.warn("never-given", span, f"nothing makes anyone feel {emotion.name}", *_hints(emotion))


def _given(game: Game) -> set[str]:
    """Collect the addresses of all that an action or a power gives, or that a rule of the author's own may give.

    A link from anything but a class, an encounter or a power may be such a rule.
    """
    actions = [action for encounter in all_encounters(game) for action in actions_of(encounter)]
    given = {f"{kind}/{getattr(action, key)}" for action in actions for kind, key in _KEYS.items()}
    for _, _, power in all_powers(game):
        given |= {f"emotions/{effect.stir}" for effect in power.effects} - {power.address}
    for address, entry in game.entries.items():
        if entry.kind not in ("classes", "encounters") and not isinstance(entry, Power):
            given |= game.uses.get(address, set())
    return given


def _hints(thing: Power) -> tuple[str, str]:
    return (
        f'give an action "{_KEYS[thing.kind]}: {thing.name}", or give it to a character',
        f"if a rule of your own gives it, link to [[{thing.name}]] from that chapter or table",
    )
