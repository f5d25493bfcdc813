"""Rules lines, written from an entry's fields so that no number is typed twice."""

from collections.abc import Callable, Iterable

from markupsafe import Markup, escape

from builder.lookup.chapter_links import anchors
from builder.lookup.terms import Terms
from builder.model.entries import Chapter, Entry
from builder.model.game import Game
from builder.model.names import key_of, slug
from builder.schema.referents import ANY
from builder.systems.harmony.model.effects import HOLDS, Effect, Neighbour
from builder.systems.harmony.model.entries import Action, Encounter, Phase, Power, Scene
from builder.systems.harmony.model.gains import GAINS
from builder.systems.harmony.model.game import rules_of
from builder.systems.harmony.rules.ruleset import Ruleset, ruleset_of
from builder.systems.harmony.rules.sizes import for_party

_KINDS_NAMED = {"stir": "emotions", "calm": "emotions", "cure": "afflictions"}  # by the gains that name an entry


def sentence(text: str) -> str:
    if text and not text.endswith((".", "!", "?", "。")):
        text += "."
    return text[:1].upper() + text[1:]


def _as_sentences(texts: Iterable[str]) -> str:
    return " ".join(sentence(text) for text in texts if text)


def _joined(separator: str, texts: Iterable[str]) -> str:
    """Join the texts that are not empty. A game may leave a label empty, to have it unsaid."""
    return separator.join(text for text in texts if text)


def _names(game: Game, kind: str, ids: Iterable[str | None]) -> list[str]:
    entries = (game.get(kind, id_, Entry) for id_ in ids)
    return [entry.name for entry in entries if entry]


def _gm_side(ruleset: Ruleset) -> str | None:
    return ruleset.encounter_dice.gm_side if ruleset.encounter_dice else None


def action_line(action: Action, game: Game, t: Terms) -> str:
    on_those_hit = _on_those_hit(action, game, t)
    if on_those_hit and action.target == "all":
        on_those_hit = t("action_all", effect=on_those_hit)
    sentences = [on_those_hit]
    if action.sap:
        sentences.append(t("action_sap", n=action.sap))
    if action.uses:
        sentences.append(t("uses", n=action.uses, period=t("per_encounter")))
    return _as_sentences(sentences)


def _on_those_hit(action: Action, game: Game, t: Terms) -> str:
    parts = []
    if action.damage:
        parts.append(t("action_damage", n=action.damage))
    if action.ongoing:
        parts.append(t("action_ongoing", n=action.ongoing))
    if action.drain:
        parts.append(t("action_drain", n=action.drain))
    if action.block:
        parts.append(t("action_block", names=t.names(action.block)))
    if action.penalty:
        side = _gm_side(ruleset_of(rules_of(game)))
        label = "action_penalty_faced" if side else "action_penalty"
        parts.append(t(label, n=action.penalty, side=t(side) if side else None))
    parts += [t("action_stir", name=name) for name in _names(game, "emotions", [action.stir])]
    parts += [t("action_calm", name=name) for name in _names(game, "emotions", [action.calm])]
    parts += [t("action_afflict", name=name) for name in _names(game, "afflictions", [action.afflict])]
    if action.dots:
        parts.append(t("action_dots", n=action.dots))
    return _joined("; ", parts)


def circumstances_line(encounter: Encounter, ruleset: Ruleset, t: Terms) -> str:
    side = _gm_side(ruleset)
    sentences = []
    if encounter.unfavourable and side:
        sentences.append(t("unfavourable", side=t(side)))
    if side:
        stated = {"weak_to": encounter.weak_to, "resists": encounter.resists}
        sentences.append(_joined("; ", (_affinity(key, elements, t) for key, elements in stated.items() if elements)))
    if encounter.rounds:
        sentences.append(t("time_limit", n=encounter.rounds))
    return _as_sentences(sentences)


def _affinity(key: str, elements: tuple[str, ...], t: Terms) -> str:
    return t(key, names=t.join(map(t, elements))) if elements else t(f"{key}_none")


def phase_line(phase: Phase, ruleset: Ruleset, t: Terms) -> str:
    """Say when a phase begins, and what it changes."""
    parts = []
    if phase.turns is not None:
        parts.append(t("phase_turns", n=phase.turns))
    if phase.challenge and ruleset.gm_pays:
        parts.append(t("phase_challenge", n=phase.challenge))
    if phase.difficulty:
        parts.append(_change("size_difficulty", phase.difficulty, t))
    if _gm_side(ruleset):
        stated = {"weak_to": phase.weak_to, "resists": phase.resists}
        parts += [_affinity(key, elements, t) for key, elements in stated.items() if elements is not None]
    if phase.actions is not None:
        parts.append(t("phase_actions" if phase.actions else "phase_no_actions"))
    after = t("phase_after", n=phase.after)
    changes = _joined(", ", parts)
    return sentence(t("phase", after=after, changes=changes) if changes else after)


def _change(label: str, by: int, t: Terms) -> str:
    return t(label, sign="+" if by > 0 else "−", n=abs(by))


def scene_line(scene: Scene, game: Game, t: Terms, link: Callable[[str, str, str], Markup] | None = None) -> str:
    """Say what a scene asks of the party. With a view's `link`, the line is HTML, and its roll leads to the rules."""
    sentences = []
    if scene.rest:
        sentences.append(_rest_line(game, t))
    if scene.checks:
        sentences.append(_checks_line(scene.checks, game, t))
    if len(scene.one_of) > 1:
        sentences.append(t("scene_one_of", names=t.join(_names(game, "encounters", scene.one_of), "or")))
    if scene.goal:
        sentences.append(t("scene_goal", name=t.name(scene.goal)))
    line = _as_sentences(sentences)
    if link and scene.checks:
        return _with_roll_linked(line, _checks_line(scene.checks, game, t), game, link)
    return line


def _with_roll_linked(line: str, checks: str, game: Game, link: Callable[[str, str, str], Markup]) -> str:
    """Link the roll's name to its rules, within `checks`, which is a part of the line."""
    chapter = game.entries.get(game.core.get("checks", ""))
    roll = _roll_for_checks(game)
    if not (roll and isinstance(chapter, Chapter)):
        return line
    words = roll if roll in checks else checks
    anchor = slug(roll) if slug(roll) in anchors(chapter.text) else ""
    before, _, after = checks.rpartition(words)
    linked = escape(before) + link(chapter.address, words, anchor) + after
    return escape(line).replace(escape(checks), linked, 1)


def _rest_line(game: Game, t: Terms) -> str:
    rules = rules_of(game)
    health = ruleset_of(rules).rest_health
    restored = []
    if rules.magic:
        restored.append(t("rest_magic"))
    if health:
        restored.append(t("cost_health", n=health))
    if not any(restored):
        return t("scene_rest")
    return t("scene_rest_restores", what=t.join(filter(None, restored)))


def _roll_for_checks(game: Game) -> str | None:
    """Name the roll that a scene's checks use. With a flower, the simulator and the tracker play them as resonance."""
    ruleset = ruleset_of(rules_of(game))
    if rules_of(game).flower:
        return ruleset.mechanic("resonance").called
    return ruleset.checks.called if ruleset.checks else None


def _checks_line(count: int, game: Game, t: Terms) -> str:
    line = sentence(t("scene_checks", n=count))
    roll = _roll_for_checks(game)
    # A game that has put the first sentence into its own language must not get the second in ours.
    reworded = {key_of(label) for label in game.settings.terms}
    is_half_worded = "scene_checks" in reworded and "scene_checks_roll" not in reworded
    if not roll or is_half_worded:
        return line
    return f"{line} {sentence(t('scene_checks_roll', roll=roll))}"


def size_lines(encounter: Encounter, ruleset: Ruleset, t: Terms) -> list[str]:
    """Say how each size of party changes the printed numbers, such as "With 5: +1 turn." for five."""
    lines = []
    for size in sorted(encounter.sizes):
        sized = for_party(encounter, size)
        changes = {
            "size_turns": sized.turns - encounter.turns,
            "size_challenge": sized.challenge - encounter.challenge if ruleset.gm_pays else 0,
            "size_difficulty": encounter.sizes[size].difficulty,
        }
        parts = [_change(label, by, t) for label, by in changes.items() if by]
        if parts:
            lines.append(sentence(t("size", n=size, changes=", ".join(parts))))
    return lines


def price_line(power: Power, t: Terms) -> str:
    """Say what a use costs, and how often it is allowed."""
    cost = power.cost
    amounts = {name: getattr(cost, name) for name in ("magic", "health", "assist", "advantage", "steps", "dots")}
    paid = [t(f"cost_{name}", n=amount) for name, amount in amounts.items() if amount]
    if cost.action:
        paid.append(t("cost_action"))
    parts = [t("costs", what=t.join(paid))] if paid else []
    if power.uses:
        parts.append(t("uses", n=power.uses.times, period=t(f"per_{power.uses.per}")))
    return sentence("; ".join(parts))


def effect_line(effect: Effect, game: Game, t: Terms) -> str:
    clauses = [_joined(" ", [*_gains_and_receivers(effect, game, t), *_conditions(effect, game, t)])]
    if effect.rounds is None:
        clauses.append(t("lasts_encounter"))
    elif effect.rounds:
        clauses.append(t("lasts_rounds", n=effect.rounds))
    if effect.situation:
        clauses.append(t("if", situation=effect.situation))
    line = _joined(", ", clauses)
    return sentence(t("lasts_always", effect=line) if effect.is_passive else line)


def _gains_and_receivers(effect: Effect, game: Game, t: Terms) -> list[str]:
    parts = [t.join(_gain(effect, gain, game, t) for gain in effect.gains)]
    if effect.per:
        parts.append(t(f"each_{key_of(effect.per)}", names=_neighbours(effect, game, t) or t("neighbour_hex")))
    gains_say_whom = all(GAINS[gain].for_others for gain in effect.gains)
    if effect.target != "self" and not gains_say_whom:
        is_for_everyone = effect.target == "party" and not effect.when and effect.timings & {"at once", "choice"}
        whom = "everyone" if is_for_everyone else effect.target
        is_felt = whom != "party" and {*effect.gains} <= _KINDS_NAMED.keys()
        parts.append(t(f"in_{whom}" if is_felt else f"for_{whom}"))
    return parts


def _conditions(effect: Effect, game: Game, t: Terms) -> list[str]:
    parts = []
    if effect.is_for_resonance:
        parts.append(t("when_resonance"))
    elif effect.when:
        revives_an_ally = effect.revive and effect.when == "down" and effect.target != "self"
        parts.append(t("when_ally_falls" if revives_an_ally else f"when_{effect.when}"))
    means = [t.names(effect.facet, "or"), t.join(_names(game, "skills", effect.skill), "or")]
    if any(means):
        parts.append(t("with", names=t.join(filter(None, means))))
    if effect.goal:
        parts.append(t("toward", names=t.names(effect.goal, "or")))
    if effect.against:
        parts.append(t("against", names=t.join(effect.against, "or")))
    if effect.from_round:
        parts.append(t("from_round", n=effect.from_round))
    states = []
    if effect.feeling:
        states.append(t("feeling", names=t.join(_names(game, "emotions", effect.feeling), "or")))
    if effect.next_to and effect.per != "neighbour":
        states.append(t("next_to", names=_neighbours(effect, game, t)))
    if effect.health_at_most:
        states.append(t("health_at_most", n=effect.health_at_most))
    parts.append(t.join(filter(None, states)))
    return parts


def _neighbours(effect: Effect, game: Game, t: Terms) -> str:
    """Name what a `next_to` asks for, as it reads after "next to" or after "per"."""
    is_counted = effect.per == "neighbour"

    def named(wanted: Neighbour) -> str:
        if wanted.holds is None:
            return t("neighbour_tag" if is_counted else "next_to_tag", name=wanted.tag)
        if wanted.holds == "empty":
            return t("neighbour_empty" if is_counted else "next_to_empty")
        kind = HOLDS[wanted.holds]
        if wanted.id:
            return "".join(_names(game, kind, [wanted.id]))
        return t.kind(kind) if is_counted else t("next_to_kind", name=t.kind(kind))

    return t.join(map(named, effect.next_to), "or")


def _gain(effect: Effect, gain: str, game: Game, t: Terms) -> str:
    amount = getattr(effect, gain)
    dice = ruleset_of(rules_of(game)).encounter_dice
    label = dice.gain_label(gain) if dice else gain
    if gain == "revive" and (effect.target == "party" or (effect.target == "self" and effect.when == "down")):
        label = f"revive_{effect.target}"
    if gain in _KINDS_NAMED:
        is_any = amount == ANY and gain != "stir"
        return t(f"{gain}_any") if is_any else t(gain, name="".join(_names(game, _KINDS_NAMED[gain], [amount])))
    if gain == "attuned":
        return t(gain, name=t(amount))
    if isinstance(amount, tuple):
        return t(f"{label}_all") if "all" in amount else t(label, names=t.names(amount, "or"))
    return t(f"{label}_{amount}") if isinstance(amount, str) else t(label, n=amount)
