"""What a reader is told by game.yaml and kinds/, as facts that two versions can be compared by."""

from functools import partial

from builder.lookup.facts import Fact, Facts, Prose, TodaysNames, Wording
from builder.lookup.targets import quotable_settings
from builder.lookup.terms import default_terms
from builder.model.game import Game
from builder.systems.listed import presenters_of
from builder.views.changes.plain_text_view import PlainTextView

_TEXTS = ("text", "blurb", "credits", "licence")


def settings_facts(view: PlainTextView, labels: set[str], today: TodaysNames) -> Facts:
    """List the facts of the settings. `labels` are the keys of those that either version has its own words for."""
    game = view.game
    t = view.t
    facts = Facts()
    not_told = _not_told(game)
    for key in quotable_settings(game):
        if key.startswith(not_told):
            continue
        if value := view.setting(key):
            label = " ".join(t.labels.get(word, word.replace("_", " ")) for word in key.split("."))
            facts["setting", key] = Fact(t("change_is", what=label[:1].upper() + label[1:], value=value), value)
    say = Wording(t, plain=partial(view.words, here=None), title=view.title)
    for presenter in presenters_of(game):
        facts |= presenter.rules_facts(view, say, today)
    for key in sorted(labels):
        if key in t.labels and not key.startswith("name:"):
            facts["label", key] = Fact(t("change_label", value=t.labels[key]), t.labels[key])
    for key in _TEXTS:
        text = getattr(game.settings, key)
        facts["text", key] = Prose("", text, partial(view.words, text, None))
    for kind in game.shown_kinds:
        facts["kind", kind.id] = Prose(t.kinds(kind.id), kind.text, partial(view.words, kind.text, None))
    return facts


def _not_told(game: Game) -> tuple[str, ...]:
    """List how the keys start that are left out. The version is in the heading, and words are told one by one."""
    word_lists = [".".join(word_list.path) for word_list in game.word_lists]
    return "version", *word_lists, *(key for rules in game.rules.values() for key in rules.not_in_errata)


def own_labels(view: PlainTextView) -> set[str]:
    usual = default_terms(view.game)
    return {key for key, words in view.t.labels.items() if words != usual.get(key)}
