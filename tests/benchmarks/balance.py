"""`check` and `weigh` on the sample, and skilled play against perfect play."""

import json
import shutil
from statistics import fmean

from builder.systems.harmony.sim.trials import simulate
from tests.benchmarks.measure import Row, hexwright
from tests.helpers import FIGURES, ROOT, load, reference_files, trial, write
from tests.systems.harmony.sim.perfect import best_win, unseen_encounter

BARE = ("balance.magic=0", "balance.keys=0", "balance.edge=false")
EDITS = {
    "an encounter is edited": ("encounters/wants.yaml", "difficulty: 15, text: Unhook", "difficulty: 16, text: Unhook"),
    "an edit that gives a warning": (
        "encounters/wants.yaml",
        "Rock, cost: 4, damage: 3",
        "Rock, cost: 4, damage: 7",
    ),
    "an ability is edited": ("abilities.yaml", "{extra_dice: 2, when: opening}", "{extra_dice: 1, when: opening}"),
    "one that every party has is edited": ("abilities.yaml", "{prevent_damage: 1}", "{prevent_damage: 2}"),
    "an item that nobody carries is edited": ("items.yaml", "{take_turns: 1}", "{take_turns: 1, from_round: 2}"),
    "one that every party carries is edited": ("items.yaml", "{heal: 2, calm: Fear", "{heal: 3, calm: Fear"),
    "an emotion is edited": ("emotions.yaml", "from_round: 4", "from_round: 5"),
    "a character's Lesson is edited": ("characters/amos.yaml", "lesson: ", "lesson: Well. "),
    "a character's flower is edited": ("characters/amos.yaml", "Ledgers, Remorse", "Ledgers, Guilt"),
    "the title in game.yaml is edited": ("game.yaml", "title: What", "title: All That"),
    "a rule in game.yaml is edited": ("game.yaml", "health: 2", "health: 3"),
}
# The harms that an encounter's actions have, and the party's Health and Magic. Brute force can manage no more.
UNSEEN = [(["damage"], 10, 10), (["damage", "drain"], 7, 7), (["damage", "block"], 8, 8)]


def run(scratch):
    folder, cache = shutil.copytree(ROOT / "content", scratch / "sample"), scratch / "cache"
    hexwright("playtest", "sea-fret", folder, cache=scratch / "warm")
    hexwright("odds", "resonance", folder, cache=scratch / "warm")
    took, _ = hexwright("check", folder, cache=cache)
    yield Row("First `check` of the sample", f"{took:.1f} s", "", "20 s", took <= 20)
    for what, (name, old, new) in EDITS.items():
        text = (folder / name).read_text(encoding="utf-8")
        assert old in text
        (folder / name).write_text(text.replace(old, new, 1), encoding="utf-8")
        took, _ = hexwright("check", folder, cache=cache)
        (folder / name).write_text(text, encoding="utf-8")
        yield Row(f"`check` after {what}", f"{took:.1f} s", "", "3 s", took <= 3)
    took, _ = hexwright("weigh", folder, cache=scratch / "weighing")
    yield Row("First `weigh` of the sample", f"{took:.0f} s", "", "60 s", took <= 60)

    reference = load(write(scratch / "reference", reference_files()), BARE)
    gaps = [row["best_win"] - win(reference, "Brute", row["goal"], row["party"]) for row in FIGURES["best_play"]]
    yield gap_row("the Brute", gaps)
    yield gap_row("encounters that it was not tuned on", list(unseen_gaps(scratch)))


def win(game, encounter, goal, party):
    return simulate(trial(game, encounter, goal, party, fights=200_000)).win.value


def unseen_gaps(scratch):
    for seed in range(500, 530):
        harms, health, magic = UNSEEN[seed % len(UNSEEN)]
        encounter = unseen_encounter(seed, harms)
        best = best_win(encounter, "Destroy", 3, health, magic)
        if 0.05 < best < 0.99:
            source = write(scratch / str(seed), {"encounters.yaml": json.dumps(encounter)})
            yield best - win(load(source, (*BARE, f"health={health}", f"magic={magic}")), "Unseen", "Destroy", 3)


def gap_row(what, gaps):
    measured = f"{100 * fmean(gaps):.1f} points (worst of {len(gaps)}: {100 * max(gaps):.1f})"
    return Row(f"Skilled play short of perfect, on {what}", measured, "", "2 points", max(gaps) <= 0.02)
