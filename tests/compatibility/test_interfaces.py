"""The commands, their flags and output, the labels, and the Python API."""

import json
import re
from math import inf

import pytest

import builder
from tests.compatibility.breaks import NEW_DEFAULTS, promised
from tests.compatibility.comparing import changed_types, gone
from tests.compatibility.observing import command_line, command_result, public_api
from tests.compatibility.running import RELEASES, copy_game, recorded, run


@pytest.mark.parametrize(
    ("folder", "group"),
    [pytest.param(one, group, id=f"{one.name}-{group}") for one in RELEASES for group in recorded(one, "commands")],
)
def test_commands_end_print_and_write_as_they_did(folder, group, tmp_path):
    game = copy_game(folder, tmp_path)
    for command, old in recorded(folder, "commands")[group].items():
        new = command_result(game, command)
        assert new["status"] == old["status"], command
        assert gone(promised(old["files"]), new["files"]) == [], command
        if "json" in old:
            assert changed_types(old["json"], new["json"]) == [], command
        if "headings" in old:
            assert [heading for heading in new["headings"] if heading in old["headings"]] == old["headings"], command


def test_a_wrong_call_ends_with_status_2(hexwright, old_game):
    ran = hexwright("playtest", "nobody", old_game)
    assert (ran.status, ran.out) == (2, "")


def narrowings(old, new):
    """The ways in which a parameter refuses what it once took."""
    if new.get("switch") != old.get("switch"):
        yield "differs in whether it takes a value"
    if old.get("repeats") and not new.get("repeats"):
        yield "cannot be repeated"
    if "choices" in new and ("choices" not in old or gone(old["choices"], new["choices"])):
        yield f"takes only {new['choices']}"
    if new.get("min", -inf) > old.get("min", -inf) or new.get("max", inf) < old.get("max", inf):
        yield "has a narrower range"


def test_every_command_takes_its_flags(release):
    now, faults = command_line(), []
    for command, parameters in recorded(release, "flags").items():
        assert command in now
        faults += [f"{command} {name} is gone" for name in gone(list(parameters), list(now[command]))]
        for name, new in now[command].items():
            if new.get("required") and not parameters.get(name, {}).get("required"):
                faults.append(f"{command} {name} is now required")
            if name in parameters:
                faults += [f"{command} {name} {fault}" for fault in narrowings(parameters[name], new)]
    assert faults == []


def test_terms_takes_every_label(release, tmp_path):
    labels = recorded(release, "labels")
    terms = {label: " ".join(["Old", *re.findall(r"\{\w+\}", words)]) for label, words in labels.items()}
    (tmp_path / "game.yaml").write_text(json.dumps({"title": "Labels", "terms": terms}), encoding="utf-8")
    ran = run(tmp_path, "build --only data")
    assert ran.exit_code == 0, ran.output
    taken = json.loads((tmp_path / "build/game.json").read_bytes())["terms"]
    assert gone(terms.items(), taken.items()) == []


def test_the_api_keeps_its_signatures_and_fields(release):
    now = public_api()
    for name, old in recorded(release, "api").items():
        assert name in now
        assert gone(old["attributes"], now[name]["attributes"]) == [], name
        added = {one["name"]: one for one in now[name]["parameters"]}
        for at, was in enumerate(old["parameters"]):
            assert was["name"] in added, name
            new = added.pop(was["name"])
            if was["positional"]:
                assert new["positional"] and new == now[name]["parameters"][at], f"{name}: {was['name']} has moved"
            if was["default"] is not None:
                assert new["default"] == NEW_DEFAULTS.get((name, was["name"]), was["default"]), f"{name}: {was['name']}"
        assert [one for one in added.values() if one["default"] is None] == [], f"{name} needs more than it did"


def test_a_program_can_use_the_api(old_game, tmp_path):
    options = {"strict": False, "balance": False, "overrides": ["health=12"]}
    built = builder.build_game(str(old_game), tmp_path / "out", only=["data"], edition="players", **options)
    assert built.ok is True and "game.json" in built.files
    assert json.loads((tmp_path / "out/game.json").read_bytes())["rules"]["health"] == 12

    (old_game / "emotions.yaml").write_text("name: Anger\nstepps: [Cross, Angry]\n")
    checked = builder.check_game(old_game, **options)
    assert isinstance(checked, builder.Outcome) and checked.ok is False
    found = next(one for one in checked.diagnostics if one.span.file == "emotions.yaml")
    assert isinstance(found, builder.Diagnostic) and (found.severity, found.code) == ("error", "unknown-key")
    assert found.span == builder.Span("emotions.yaml", 2, 1, 6, "stepps: [Cross, Angry]")
    with pytest.raises(ValueError):
        builder.build_game(old_game, tmp_path / "out", only=["nothing"])
