"""What a program could rely on in Hexwright's output and interfaces, as plain data."""

import csv
import dataclasses
import inspect
import io
import json
from enum import EnumType
from html.parser import HTMLParser
from typing import Literal, get_args, get_origin
from zipfile import ZipFile

import typer

from tests.compatibility.running import files_in, run

_TYPES = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}
# The keys of these objects are results of a simulation, and not names of ours.
_KEYED_BY_RESULT = (".flowers[].first",)


def json_types(data):
    """The types found at each path, such as {"$.rows[].dice": ["integer"]}."""
    types = {}

    def visit(value, path):
        types.setdefault(path, set()).add(_TYPES.get(type(value), "null"))
        if isinstance(value, dict):
            for key, inner in value.items():
                visit(inner, f"{path}.*" if path.endswith(_KEYED_BY_RESULT) else f"{path}.{key}")
        elif isinstance(value, list):
            for inner in value:
                visit(inner, f"{path}[]")

    visit(data, "$")
    return {path: sorted(names) for path, names in types.items()}


def command_result(game, command):
    """A command's exit status, the shape of what it prints, and the files that it adds to the game's folder."""
    before = set(files_in(game))
    ran = run(game, command)
    result = {"status": ran.exit_code, "files": sorted(set(files_in(game)) - before)}
    words = command.split()
    if "--json" in words:
        result["json"] = json_types(json.loads(ran.stdout))
    if "--csv" in words:
        result["headings"] = _headings(ran.stdout)
    if words[0] == "export" and words[1].endswith(".csv"):
        result["headings"] = _headings((game / words[1]).read_text(encoding="utf-8-sig"))
    return result


def _headings(text):
    return next(csv.reader(io.StringIO(text)))


def build_result(out):
    """The files of an output folder, the anchors of its pages, and the shape of its JSON files."""
    files = files_in(out)
    result = {
        "files": files,
        "anchors": {name: _anchors(out / name) for name in files if name.endswith(".html")},
        "json": {
            name: json_types(json.loads((out / name).read_bytes()))
            for name in files
            if name.endswith(".json") and not name.startswith(".")
        },
        "zipped": [],
    }
    if "site.zip" in files:
        with ZipFile(out / "site.zip") as archive:
            result["zipped"] = archive.namelist()
    return result


def _anchors(page):
    ids, parser = set(), HTMLParser()
    parser.handle_starttag = lambda tag, attributes: ids.add(dict(attributes).get("id"))
    parser.feed(page.read_text(encoding="utf-8"))
    # Those of the frame, such as main.menu, are not addresses that anyone would share.
    return sorted(id_ for id_ in ids if id_ and not id_.startswith("main."))


def command_line():
    """Each command's parameters: an argument under its position, and an option under each of its spellings."""
    from builder.cli.main import app

    root = typer.main.get_command(app)
    return {name: _parameters(command) for name, command in {"hexwright": root, **root.commands}.items()}


def _parameters(command):
    arguments = [one for one in command.params if one.param_type_name == "argument"]
    options = [one for one in command.params if one.param_type_name == "option"]
    return {
        **{f"argument {at}": _parameter(one) for at, one in enumerate(arguments, 1)},
        **{flag: _parameter(one) for one in options for flag in (*one.opts, *one.secondary_opts)},
    }


def _parameter(parameter):
    facts = {
        "required": parameter.required,
        "switch": getattr(parameter, "is_flag", False),
        "repeats": parameter.multiple,
        "choices": _choices(parameter.type_descriptor.annotation),
        "min": parameter.min,
        "max": parameter.max,
    }
    return {name: fact for name, fact in facts.items() if fact is not None and fact is not False and fact != []}


def _choices(annotation):
    if isinstance(annotation, EnumType):
        return [member.value for member in annotation]
    return list(get_args(annotation)) if get_origin(annotation) is Literal else []


def public_api():
    import builder

    return {name: _exported(getattr(builder, name)) for name in builder.__all__}


def _exported(thing):
    if not callable(thing):
        return {"parameters": [], "attributes": []}
    parameters = [
        {
            "name": one.name,
            "positional": one.kind is not one.KEYWORD_ONLY,
            "default": None if one.default is one.empty else repr(one.default),
        }
        for one in inspect.signature(thing).parameters.values()
    ]
    attributes = {name for name in dir(thing) if not name.startswith("_")}
    if dataclasses.is_dataclass(thing):
        attributes.update(field.name for field in dataclasses.fields(thing))
    return {"parameters": parameters, "attributes": sorted(attributes)}
