"""Changes a name where it is given, and records the former one."""

from builder.authoring.renaming.edits import Edits, as_yaml, pair_in
from builder.authoring.renaming.subjects import Subject
from builder.load.game import Sources
from builder.lookup.shown_fields import names_a_gm_field
from builder.model.entries import Entry
from builder.model.gm_aliases import GM_MARK, without_mark
from builder.model.names import fold, key_of, slug
from builder.pipeline.hidden_entries import all_hidden
from builder.schema.schemas import Schema, schema_for
from builder.source.nodes import Node


def rename_definitions(subjects: list[Subject], new: str, sources: Sources, edits: Edits) -> None:
    for subject in subjects:
        _rename_definition(subject, new, sources, edits)
    recorded = [subject for subject in subjects if subject.sort != "entry"]
    pairs = [pair for subject in recorded if (pair := _follow_former_names(subject, new, sources, edits))]
    if pairs:
        _record_in_settings(recorded[0].sort, pairs, sources, edits)


def _rename_definition(subject: Subject, new: str, sources: Sources, edits: Edits) -> None:
    if subject.sort == "entry":
        assert subject.entry
        _rename_entry(subject.entry, new, sources, edits)
    elif subject.sort == "fields":
        _rename_field(subject, new, sources, edits)
    elif subject.entry:
        places = sources.entries[subject.entry.address].places
        steps = (places.node(("steps", at)) for at in places.steps("steps"))
        edits.replace(next(node for node in steps if fold(node.text or "") == fold(subject.name)), new)
    else:
        _rename_in_settings(subject, new, sources, edits)


def _rename_entry(entry: Entry, new: str, sources: Sources, edits: Edits) -> None:
    places = sources.entries[entry.address].places
    mapping = places.node(())
    name_node = places.node(("name",))
    name_pair = (places.keys["name",], name_node)
    edits.replace(name_node, new)
    if not places.states("id") and slug(new) != entry.id:
        if blank := pair_in(mapping, "id"):
            edits.rewrite(blank[1], as_yaml(entry.id))
        else:
            edits.add_pair(mapping, ["id"], as_yaml(entry.id), after=name_pair)
    aliases = {fold(without_mark(places.node(("aliases", at)).text or "")): at for at in places.steps("aliases")}
    if fold(entry.name) in (fold(new), *aliases):
        return
    former = _as_former_name(entry.name, entry, sources)
    if fold(new) in aliases:  # it takes a former name back
        edits.replace(places.node(("aliases", aliases[fold(new)])), former)
    elif stated := pair_in(mapping, "aliases"):
        edits.add_item(stated[1], former)
    else:
        edits.add_pair(mapping, ["aliases"], f"[{as_yaml(former)}]", after=name_pair)


def _as_former_name(name: str, owner: Entry | None, sources: Sources) -> str:
    """Mark the name of an entry, or of its step, if players have not met it."""
    return f"{name} {GM_MARK}" if owner and owner.address in all_hidden(sources.game) else name


def _as_former_key(subject: Subject, sources: Sources) -> str:
    """Mark a field's name if it, or a record that holds it, is the GM's."""
    kind = sources.game.kinds[subject.keys[0]]
    is_the_gms = names_a_gm_field(".".join(subject.keys[1:]), (kind.fields,), kind)
    return f"{subject.spelling} {GM_MARK}" if is_the_gms else subject.spelling


def _rename_field(subject: Subject, new: str, sources: Sources, edits: Edits) -> None:
    kind, *keys = subject.keys
    wanted = [word for key in keys for word in ("fields", key)]
    for path, node in sources.kinds[kind].places.keys.items():
        if [key_of(str(step)) for step in path] == wanted:
            edits.replace(node, new)


def _rename_in_settings(subject: Subject, new: str, sources: Sources, edits: Edits) -> None:
    assert subject.word_list
    places = sources.settings.places
    path, names = subject.word_list.path, subject.word_list.words
    if places.states(*path):
        edits.replace(places.node((*path, names.index(subject.name))), new)
        return
    # The game has our usual names, which it must now state.
    listed = ", ".join(as_yaml(new if name == subject.name else name) for name in names)
    put_setting(places.node(()), list(path), f"[{listed}]", schema_for("game"), edits)


def _follow_former_names(subject: Subject, new: str, sources: Sources, edits: Edits) -> tuple[str, str] | None:
    """Lead earlier names to the new one. Give the old name and the new, if they are still to be recorded."""
    places = sources.settings.places
    old = subject.name
    to_record = _as_former_name(old, subject.entry, sources)
    if subject.sort == "fields":
        old = subject.spelling
        to_record = _as_former_key(subject, sources)
        holder = subject.spelling.rpartition(".")[0]
        new = f"{holder}.{new}"
    if key_of(old) == key_of(new):
        return None
    is_recorded = False
    for former in places.steps("renamed", subject.sort):
        path = ("renamed", subject.sort, former)
        current = " ".join((places.node(path).text or "").split())
        if key_of(current) == key_of(old):
            edits.replace(places.node(path), new)
            if key_of(without_mark(str(former))) == key_of(new):  # it takes a former name back
                edits.replace(places.keys[path], to_record)
                is_recorded = True
        elif subject.sort == "fields" and key_of(current).startswith(f"{key_of(old)}."):
            inner_keys = current.split(".")[len(subject.keys) :]
            edits.replace(places.node(path), ".".join([new, *inner_keys]))
    return None if is_recorded else (to_record, new)


def record_column(subject: Subject, new: str, sources: Sources, edits: Edits) -> None:
    """Keep a column's first heading, from which its id in a Foundry module is made."""
    table = subject.keys[0]
    old = f"{table}#{subject.name}"
    renamed = sources.game.settings.renames("columns")
    first = next((former for former, current in renamed.items() if current == old), old)
    belongs_to_another = renamed.get(first, old) != old
    if not belongs_to_another:
        _record_in_settings("columns", [(first, f"{table}#{new}")], sources, edits)


def _record_in_settings(sort: str, pairs: list[tuple[str, str]], sources: Sources, edits: Edits) -> None:
    places = sources.settings.places
    root = places.node(())
    if len(pairs) == 1 or places.steps("renamed", sort):
        for old, new in pairs:
            put_setting(root, ["renamed", sort, old], as_yaml(new), schema_for("game"), edits)
        return
    # One by one, each would add the keys that they stand under.
    listed = ", ".join(f"{as_yaml(old)}: {as_yaml(new)}" for old, new in pairs)
    put_setting(root, ["renamed", sort], f"{{{listed}}}", schema_for("game"), edits)


def put_setting(mapping: Node, keys: list[str], yaml_text: str, schema: Schema, edits: Edits) -> None:
    """State a setting, within as many of its keys as are there already."""
    pair = pair_in(mapping, keys[0])
    if pair is None:
        edits.add_pair(mapping, keys, yaml_text)
        return
    value = pair[1]
    inner = schema.get("properties", {}).get(keys[0], {})
    if value.pairs is not None and len(keys) > 1:
        put_setting(value, keys[1:], yaml_text, inner, edits)
        return
    for key in reversed(keys[1:]):
        yaml_text = f"{{{as_yaml(key)}: {yaml_text}}}"
    short = inner.get("x-short")
    if short and short not in keys and value.text and value.text.lower() not in ("true", "yes"):
        yaml_text = f"{{{short}: {as_yaml(value.text)}, {yaml_text[1:]}"  # "theme: ink" stands for its name
    edits.rewrite(value, yaml_text)
