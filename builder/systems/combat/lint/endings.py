"""Warns of the fights that cannot end, and of the fighters who are out as they start."""

from collections.abc import Sequence

from builder.diagnostics import Report, listing
from builder.model.game import Game
from builder.systems.combat.foresight.endings import never_out, out_test
from builder.systems.combat.foresight.scenes import Actor
from builder.systems.combat.load.fighters import CannotFight, matchup_of
from builder.systems.combat.load.profiles import Profile
from builder.systems.combat.model.game import COMBAT, all_encounters, rules_of


def check_encounters_end(game: Game, report: Report) -> None:
    for encounter in all_encounters(game):
        fighters = (game.entries.get(address) for address in (*encounter.foes, *encounter.party, *rules_of(game).party))
        if not all(entry and game.origin(entry).sound() for entry in (encounter, *fighters)):
            continue
        try:
            standing = never_out(matchup_of(game, encounter.foes, encounter.party))
        except CannotFight:
            continue
        party = [actor.fighter.name for actor in standing if actor.fighter and not actor.is_foe]
        foes = [actor.fighter.name for actor in standing if actor.fighter and actor.is_foe]
        if party and foes:
            message = (
                f"nobody can end {encounter.name}: "
                f"the party cannot put {listing(foes, 'or')} out, and the foes cannot put {listing(party, 'or')} out"
            )
            hint = "give one side an action that can get past the other's defences"
            report.warn("endless-fight", game.origin(encounter).span("foes"), message, hint)


def check_starts(game: Game, profiles: Sequence[Profile], report: Report) -> None:
    rules = rules_of(game).fighting
    has_its_tracks = (one for one in profiles if rules.tracks[rules.toll[0]].key in one.fighter.values)
    is_told = any(found.code == "cannot-fight" for found in report.diagnostics)
    out = [one for one in has_its_tracks if not is_told and out_test(rules, Actor(one.fighter), effects=()).always]
    if len(out) > 1 and len(out) == len(profiles):
        hint = '"out" says when a fighter is beaten, like HP = 0'
        span = game.origin().span(COMBAT, "out")
        report.warn("out-at-once", span, "every fighter is out before any harm is done", hint)
        return
    for profile in out:
        message = f"{profile.entry.name} is out before any harm is done"
        hint = f'its values pass the test "{rules_of(game).typed["out"]}" as they stand; raise them'
        report.warn("out-at-once", game.origin(profile.entry).span("name"), message, hint)
