import tomllib

import yaml
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.helpers import ROOT
from tests.imports import imported_by

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
DECLARED = {canonicalize_name(one.name): one.specifier for one in map(Requirement, PROJECT["dependencies"])}


def test_every_library_that_we_import_is_declared():
    _, libraries = imported_by("builder")
    assert libraries - set(DECLARED) == set()


def test_the_lock_file_has_an_allowed_version_of_each():
    lines = (ROOT / "requirements.lock").read_text(encoding="utf-8").splitlines()
    locked = dict(line.partition(" ;")[0].split("==") for line in lines)
    stale = [name for name, allowed in DECLARED.items() if name not in locked or locked[name] not in allowed]
    assert stale == [], "run ./run lock"


def test_weasyprint_is_pinned_exactly():
    (pin,) = DECLARED["weasyprint"]
    assert pin.operator == "=="
    assert "*" not in pin.version


def test_conda_brings_versions_that_pip_will_keep():
    *from_conda, from_pip = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))["dependencies"]
    shared = [one for one in map(Requirement, from_conda) if one.name in DECLARED]
    assert {one.name: one.specifier for one in shared} == {name: DECLARED[name] for name in ("numba", "pikepdf")}
    assert from_pip == {"pip": ["."]}
