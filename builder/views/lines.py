"""Rules lines, written from an entry's fields so that no number is typed twice."""

from builder.model.effects import Effect
from builder.model.entries import Action, Encounter, Entry, Power
from builder.model.game import Game
from builder.model.names import key_of
from builder.rules.ruleset import Ruleset, ruleset_of
from builder.rules.sizes import for_party
from builder.views.terms import Terms


def sentence(text: str) -> str:
    if text and not text.endswith((".", "!", "?", "。")):
        text += "."
    return text[:1].upper() + text[1:]


def action_line(action: Action, t: Terms) -> str:
    parts = [
        action.damage and t("action_damage", n=action.damage),
        action.drain and t("action_drain", n=action.drain),
        action.block and t("action_block", names=t.names(action.block)),
    ]
    line = "; ".join(str(part) for part in parts if part)
    return sentence(t("action_all", effect=line) if line and action.target == "all" else line)


def size_lines(encounter: Encounter, ruleset: Ruleset, t: Terms) -> list[str]:
    """Such as "With 5: +1 turn." Each is a change from the printed numbers."""
    lines = []
    for size in sorted(encounter.sizes):
        sized = for_party(encounter, size)
        changes = {
            "size_turns": sized.turns - encounter.turns,
            "size_challenge": sized.challenge - encounter.challenge if ruleset.gm_pays else 0,
            "size_difficulty": encounter.sizes[size].difficulty,
        }
        parts = [t(label, sign="+" if by > 0 else "−", n=abs(by)) for label, by in changes.items() if by]
        if parts:
            lines.append(sentence(t("size", n=size, changes=", ".join(parts))))
    return lines


def price_line(power: Power, t: Terms) -> str:
    """What a use costs, and how often it is allowed."""
    cost = power.cost
    amounts = {name: getattr(cost, name) for name in ("magic", "health", "assist", "advantage")}
    paid = [t(f"cost_{name}", n=amount) for name, amount in amounts.items() if amount]
    if cost.action:
        paid.append(t("cost_action"))
    parts = [t("costs", what=t.join(paid))] if paid else []
    if power.uses:
        parts.append(t("uses", n=power.uses.times, period=t(f"per_{power.uses.per}")))
    return sentence("; ".join(parts))


def effect_line(effect: Effect, game: Game, t: Terms) -> str:
    skills = [skill.name for id_ in effect.skill if (skill := game.get("skills", id_, Entry))]
    means = [t.names(effect.facet, "or"), t.join(skills, "or")]
    everyone = effect.target == "party" and not effect.when and effect.timings & {"at once", "choice"}
    parts = [
        t.join(_gain(effect, gain, game, t) for gain in effect.gains),
        effect.per and t(f"each_{key_of(effect.per)}"),
        effect.target != "self" and t("for_everyone" if everyone else f"for_{effect.target}"),
        effect.when and t(f"when_{effect.when}"),
        any(means) and t("with", names=t.join(filter(None, means))),
        effect.goal and t("toward", names=t.names(effect.goal, "or")),
        effect.against and t("against", names=t.join(effect.against, "or")),
    ]
    lasts = t("lasts_encounter") if effect.rounds is None else effect.rounds and t("lasts_rounds", n=effect.rounds)
    clauses = [" ".join(str(part) for part in parts if part), lasts]
    clauses.append(effect.situation and t("if", situation=effect.situation))
    return sentence(", ".join(str(clause) for clause in clauses if clause))


def _gain(effect: Effect, gain: str, game: Game, t: Terms) -> str:
    amount, dice = getattr(effect, gain), ruleset_of(game.rules).encounter_dice
    label = dice.gain_label(gain) if dice else gain
    if isinstance(amount, tuple):
        return t(f"{label}_all") if "all" in amount else t(label, names=t.names(amount, "or"))
    return t(f"{label}_{amount}") if isinstance(amount, str) else t(label, n=amount)
