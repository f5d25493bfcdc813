"""Our alphabetical order, against the Unicode one that Node carries."""

import json
import random
import subprocess

import pytest

from builder.views.alphabets import _OWN_LETTERS, Alphabet
from tests.helpers import pdf_pages

LETTERS = {
    language: [*"abcdehilnosuyz", *letters.replace(",", "").replace("=", " ").split()]
    for languages, letters in _OWN_LETTERS.items()
    for language in languages.split()
}
LETTERS |= {"de": [*"aäoößsuüz"], "fr": [*"aàeéèœoçcz"], "ru": [*"аеёжийкя"], "uk": [*"агґдеєиіїйя"]}
LETTERS |= {
    "sr": [*"дђејилљнњтћџш"],
    "el": [*"αάβεέσςω"],
    "ja": [*"あアかガっツんリ剣魔火水"],
    "zh": [*"剑盾火水龙爱宝门"],
}
_OUT_OF_ORDER = """
const lists = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(Object.entries(lists).flatMap(([language, words]) => {
  const order = new Intl.Collator(language, { sensitivity: "base" });
  return words.slice(1).map((word, at) => [language, words[at], word]).filter(([, a, b]) => order.compare(a, b) > 0);
})));
"""


def test_every_language_agrees_with_unicode():
    chance = random.Random(11)
    lists = {
        language: sorted(
            (chance.choice(letters) + "m" + chance.choice(letters) for _ in range(200)), key=Alphabet(language).key
        )
        for language, letters in LETTERS.items()
    }
    ran = subprocess.run(
        ["node", "-e", _OUT_OF_ORDER], input=json.dumps(lists), capture_output=True, text=True, check=True
    )
    assert json.loads(ran.stdout) == []


@pytest.mark.parametrize(
    ("language", "words", "headings"),
    [
        ("cs", "Hrad Chata 7", ["H", "Ch", ""]),
        ("zh", "剑 爱 鼹", ["J", "A", ""]),
        ("ja", "ガード を 剣", ["か", "わ", ""]),
    ],
)
def test_headings(language, words, headings):
    assert list(map(Alphabet(language).heading, words.split())) == headings


@pytest.mark.parametrize(
    ("language", "names", "index"),
    [
        ("pl", ["Zbroja", "Łuk", "Lina"], "L Lina, 4 Ł Łuk, 4 Z Zbroja, 4"),
        ("sv", ["Åska", "Zon"], "Z Zon, 4 Å Åska, 4"),
    ],
)
def test_the_index_and_glossary_follow_the_language(built, language, names, index):
    glossary = json.dumps({f"{name}x": "y" for name in names}, ensure_ascii=False)
    files = {
        "game.yaml": f"title: T\nrules: false\nlanguage: {language}\nglossary: {glossary}",
        "items.yaml": json.dumps([{"name": name} for name in names], ensure_ascii=False),
    }
    *_, meanings, last = pdf_pages(built(files, "book") / "rulebook.pdf")
    assert index in last
    assert sorted(names, key=meanings.index) == sorted(names, key=index.index)
