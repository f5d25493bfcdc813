"""What has been changed on purpose since a release. Each has its upgrade step in CHANGELOG.md."""

import re

NEW_DEFAULTS = {("build_game", "edition"): "None"}
RESPELT_VALUES = ["$.tables[3].dice was '1d66', and is '1d(66)'"]
_WORKFLOW = ".github/workflows/pages.yml"
_FIRST_SCRIPTS = re.compile(r"(site/)?assets/(dom|(play|read|rules)/(?!app|index|scheme)[\w-]+)\.js")


def upgraded_flags(flags):
    return f"--edition full {flags}" if "--zip" in flags and "--edition" not in flags else flags


def promised(files):
    return [name for name in files if not name.endswith(_WORKFLOW) and not _FIRST_SCRIPTS.fullmatch(name)]
