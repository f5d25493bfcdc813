"""What a character can have, for the browser."""

from typing import Any

from builder.model.entries import Entry
from builder.model.names import fold
from builder.source.plain_text import plain_text
from builder.systems.harmony.model.effects import Effect
from builder.systems.harmony.model.entries import Ability, AssistPool, Class, Emotion, Power
from builder.systems.harmony.model.gains import GAINS, Gain
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.rules.moments import offered_at, parts_of
from builder.systems.harmony.rules.neighbours import tags_of, without_tags
from builder.systems.harmony.rules.ruleset import ruleset_of
from builder.systems.harmony.rules.timing import counts_at, is_always_at_work
from builder.systems.harmony.views.lines import effect_line, price_line
from builder.systems.interface import GameView


def words_of(text: str, entry: Entry, view: GameView) -> str:
    return plain_text(view.prose(text, entry))


def named(entry: Entry, view: GameView) -> dict[str, Any]:
    return {"id": entry.id, "name": entry.name, "url": view.url(entry.address), "text": view.summary(entry)}


def entry_data(entry: Entry, view: GameView) -> dict[str, Any]:
    data = named(entry, view) | {"aliases": entry.aliases}
    if isinstance(entry, Power):
        data |= _power(entry, entry.address, view) | {"text": words_of(entry.text, entry, view)}
    if isinstance(entry, Ability):
        data |= {"classes": entry.classes, "season": entry.season}
    if isinstance(entry, Emotion):
        data["steps"] = entry.steps
    if isinstance(entry, Class):
        assist = _assist_pool(entry.assist_pool, entry, view) if entry.assist_pool else None
        data |= {"skills": entry.skills, "spellPieces": entry.spell_pieces, "assist": assist}
    return data


def _assist_pool(pool: AssistPool, class_: Class, view: GameView) -> dict[str, Any]:
    abilities = [
        named(class_, view)
        | {"name": one.name, "text": words_of(one.text, class_, view)}
        | _power(one, f"assists/{class_.id}/{at}", view)
        for at, one in enumerate(pool.abilities)
    ]
    consequence = (pool.consequence.name, words_of(pool.consequence.text, class_, view)) if pool.consequence else ()
    return {
        "name": pool.name,
        "track": ruleset_of(rules_of(view.game)).assist_track(class_),
        "spellPieces": pool.spell_pieces,
        "abilities": abilities,
        "consequence": ": ".join(filter(None, consequence)),
    }


def _power(power: Power, address: str, view: GameView) -> dict[str, Any]:
    lines = [(effect.is_passive, effect_line(effect, view.game, view.t)) for effect in power.effects]
    by_use = [line for is_passive, line in lines if not is_passive]
    always = [line for is_passive, line in lines if is_passive]
    return {
        "address": address,
        "line": " ".join(filter(None, (*by_use, price_line(power, view.t), *always))),
        "uses": power.uses,
        "cost": power.cost,
        "isFree": power.is_free,
        "usesARound": power.uses_a_round,
        "effects": [_effect(power, effect, GAINS[key], view) for effect in power.effects for key in effect.gains],
    }


def _effect(power: Power, effect: Effect, gain: Gain, view: GameView) -> dict[str, Any]:
    """Describe one gain of an effect, as the simulator has them."""
    priced, passive = parts_of(power)
    return {
        **{key: getattr(effect, key) for key in ("when", "facet", "skill", "goal", "feeling", "target", "per")},
        "nextTo": _next_to(effect, view),
        "isForResonance": effect.when == "resonance" or gain.timing == "resonance",
        "gain": gain.key,
        "amount": getattr(effect, gain.key),
        "line": effect_line(effect, view.game, view.t),
        "always": is_always_at_work(power, effect, gain),
        "countsAt": counts_at(effect, gain),
        "offeredAt": offered_at(passive if effect.is_passive else priced, effect, gain),
        "isPassive": effect.is_passive,
        "isDrawback": gain.drawback,
        "forOthers": gain.for_others,
        "rounds": effect.rounds,
        "against": [fold(tag) for tag in effect.against],
        "healthAtMost": effect.health_at_most,
        "fromRound": effect.from_round,
        "needsStory": bool(effect.situation),
    }


def _next_to(effect: Effect, view: GameView) -> list[dict[str, str]] | None:
    """List what fits an effect's `next_to`, with the entries that have a tag in its place."""
    if not effect.next_to:
        return None
    fitting = without_tags(effect.next_to, tags_of(view.game))
    return [{"holds": one.holds, "id": one.id} for one in fitting if one.holds]
