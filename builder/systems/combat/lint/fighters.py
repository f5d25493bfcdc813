"""The errors that keep a party or an encounter from fighting."""

from collections import defaultdict
from collections.abc import Iterable

from builder.diagnostics import Report, listing
from builder.model.game import Game
from builder.systems.combat.load.fields import field_in
from builder.systems.combat.load.gaps import Gap, TooMuchToCheck, gaps_in
from builder.systems.combat.load.places import span_of
from builder.systems.combat.load.profiles import Flaw, Profile, ProfileReader
from builder.systems.combat.model.entries import FIGHTER
from builder.systems.combat.model.fighters import MAX_FIGHTERS
from builder.systems.combat.model.game import COMBAT, all_encounters, party_of, rules_of

_MOST_NAMED = 6


def sound_profiles(game: Game) -> dict[str, Profile]:
    """Read each entry that could fight, by its address, unless it has an error already."""
    reader = ProfileReader(game)
    kinds = [kind.id for kind in game.kinds.values() if FIGHTER in kind.roles]
    entries = (entry for kind in kinds for entry in game.of(kind) if game.origin(entry).sound())
    profiles = (reader.profile(entry) for entry in entries)
    return {one.entry.address: one for one in profiles if _has_sound_actions(one, game)}


def _has_sound_actions(profile: Profile, game: Game) -> bool:
    """Tell whether the entries that stand for its actions, if any do, were read without an error."""
    is_broken = not game.uses[profile.entry.address].isdisjoint(game.hidden)
    return not is_broken and all(game.origin(source.entry).sound() for source in profile.actions)


def fighting_addresses(game: Game) -> list[str]:
    """List all who are in the usual party, or in any encounter."""
    in_encounters = (address for one in all_encounters(game) for address in (*one.party, *one.foes))
    return list(dict.fromkeys((*rules_of(game).party, *in_encounters)))


def check_fighters(game: Game, report: Report) -> None:
    profiles = sound_profiles(game)
    fighting = set(fighting_addresses(game))
    for address, profile in profiles.items():
        for flaw in profile.flaws:
            # One that is in no fight is left to `weigh`, but for a name that is misspelt.
            if address in fighting or flaw.path[-1:] == ("move",):
                _report_flaw(flaw, game, report)
    usable = {address: profile for address, profile in profiles.items() if not profile.flaws}
    _report_gaps(_gaps_of_every_fight(game, usable, report), game, report)
    _check_sizes(game, report)
    _check_toll(game, usable, report)


def _report_flaw(flaw: Flaw, game: Game, report: Report) -> None:
    report.error(flaw.code, game.origin(flaw.entry).span(*flaw.path), flaw.message, flaw.hint)


def _gaps_of_every_fight(game: Game, profiles: dict[str, Profile], report: Report) -> list[Gap]:
    def among(addresses: Iterable[str]) -> list[Profile]:
        return [profiles[address] for address in dict.fromkeys(addresses) if address in profiles]

    fights = {(party_of(game, one), tuple(one.foes)): game.origin(one).span("foes") for one in all_encounters(game)}
    fights[rules_of(game).party, ()] = game.origin().span(COMBAT, "party")
    gaps: dict[tuple[str, int | None, str], Gap] = {}
    for (party, foes), span in fights.items():
        try:
            found = gaps_in(game, among(party), among(foes))
        except TooMuchToCheck as refusal:
            report.error("too-large", span, str(refusal), "use fewer different fighters, or shorten the moves")
            continue
        for gap in found:
            gaps.setdefault((gap.profile.entry.address, gap.action, gap.key), gap)
    return list(gaps.values())


def _report_gaps(gaps: list[Gap], game: Game, report: Report) -> None:
    """Give one message for each field, which names all who lack it."""
    by_field: dict[tuple[bool, str], list[Gap]] = defaultdict(list)
    for gap in gaps:
        if gap.flaw:
            _report_flaw(gap.flaw, game, report)
        else:
            by_field[gap.action is None, gap.key].append(gap)
    for some in by_field.values():
        first = some[0]
        who = listing((gap.who for gap in some), most=_MOST_NAMED)
        message = f"{who} {'has' if len(some) == 1 else 'have'} no {first.word}, which this rule needs"
        also = game.origin(first.source.entry).span(*first.source.path, "name")
        report.error("cannot-fight", span_of(first.place, game), message, _hint_for(some), also=also)


def _hint_for(gaps: list[Gap]) -> str:
    word = gaps[0].word
    for gap in gaps:
        holder = gap.source.holder
        if not field_in(holder.fields, gap.key):
            inside = f', among those of "{holder.way[-1].label}"' if holder.way else ""
            return (
                f'declare the field "{word}" in kinds/{holder.kind.id}.yaml{inside}, and give it a value or a default'
            )
    holder = gaps[0].source.holder
    if field_in(holder.fields, gaps[0].key)[-1].formula:
        return f"state the fields that its formula in kinds/{holder.kind.id}.yaml needs"
    who = gaps[0].who if len(gaps) == 1 else "each"
    return f'add "{word}: …" to {who}, or give that field a default in kinds/{holder.kind.id}.yaml, like "default: 0"'


def _check_sizes(game: Game, report: Report) -> None:
    for encounter in all_encounters(game):
        party = len(party_of(game, encounter))
        size = party + sum(encounter.foes.values())
        if size > MAX_FIGHTERS:
            message = f"a fight may have {MAX_FIGHTERS} fighters at most, and this has {size} with its party"
            hint = f"use {MAX_FIGHTERS - party} foes at most; one entry can stand for a whole mob"
            report.error("too-large", game.origin(encounter).span("foes"), message, hint)


def _check_toll(game: Game, profiles: dict[str, Profile], report: Report) -> None:
    """Refuse a further `toll` track that none of the usual party has, which would count for nothing."""
    settings = rules_of(game)
    if not all(address in profiles for address in settings.party):
        return
    for at, place in list(enumerate(settings.fighting.toll))[1:]:
        track = settings.fighting.tracks[place]
        party = [profiles[address] for address in settings.party]
        is_told = any(found.code == "cannot-fight" for found in report.diagnostics)
        if not (is_told or any(track.key in profile.fighter.values for profile in party)):
            message = f"none of the party has any {track.name} to lose"
            hint = f'give them {track.name}, or remove it from "toll"'
            report.error("cannot-fight", game.origin().span(COMBAT, "toll", at), message, hint)
