"""Generators join the genres' rows into sentences, so each topic has a grammar that every row obeys."""

import re
from collections import Counter
from math import prod

import pytest

from oracles.built_ins import shipped_tables
from oracles.folding import fold_name
from oracles.formats.markup import REFERENCE
from oracles.models.rolling import dice_in
from oracles.rulesets import GENRES, genre_of

SENTENCE = r"[A-Z].*[.?!]”?"
PHRASE = r"[a-z].*[^.?!,]"
NOUN = r"(a (?![aeioué])|an (?=[aeioué]))[^,.]+"
PROPER_NAME = r"(?!The )[A-Z][^,.]+"
SHORT_NAME = r"(?!(The|An?) )[A-Z][^,.]{2,23}"
# For each topic, a pattern for each column.
GRAMMAR = {
    **dict.fromkeys(["npc-name", "given-name", "family-name", "place-name"], (PROPER_NAME,)),
    **dict.fromkeys(["npc-role", "place-kind"], (NOUN,)),
    **dict.fromkeys(["npc-manner", "look", "secret", "catch", "place-feature"], (PHRASE,)),
    **dict.fromkeys(["saying", "clue", "danger", "twist"], (SENTENCE,)),
    **dict.fromkeys(["room", "country", "find", "weather"], (SHORT_NAME, SENTENCE)),
    "npc-motive": (f"to {PHRASE}",),
    "rumour": (r"(?!(The|An?) )\w.*[^.?!,]",),  # it may start with a name
    "job": (rf"(?!to |.*\byour?\b){PHRASE}",),
    "faction": (f"The {PROPER_NAME}", SENTENCE),
    "creature": (
        SHORT_NAME,
        SENTENCE,
        "Beast|Brute|Soldier|Cunning|Empty",
        r"HP \dd\d\+\d, AC \d+, [A-Z][a-z ]+ d20\+\d vs AC then \dd\d+, Morale \d+",
    ),
}
TABLES = shipped_tables()
BY_NAME = {table.name: table for table in TABLES.values()}


def example(text):
    """With each reference replaced by its table's first row, and dice by a number."""
    return REFERENCE.sub(
        lambda found: "7" if dice_in(found[1]) else example(BY_NAME[found[1]].rows[0].cells[0]), text
    )


def results(table):
    """How many ways its first column can come out."""
    return sum(
        prod(results(BY_NAME[name]) for name in REFERENCE.findall(row.cells[0]) if not dice_in(name))
        for row in table.rows
    )


@pytest.mark.parametrize("genre", GENRES)
def test_every_row_of_every_topic_obeys_its_grammar(genre):
    faults = [
        (topic, cell)
        for topic, patterns in GRAMMAR.items()
        for row in TABLES[f"{genre}-{topic}"].rows
        for pattern, cell in zip(patterns, row.cells, strict=True)
        if not re.fullmatch(pattern, example(cell))
    ]

    assert faults == []


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_repeats_no_row_and_borrows_from_no_other(genre):
    for table in (table for key, table in TABLES.items() if genre_of(key) == genre):
        for column in list(zip(*(row.cells for row in table.rows), strict=True))[:2]:
            assert [text for text, times in Counter(column).items() if times > 1] == []
            named = {name for name in REFERENCE.findall(" ".join(column)) if not dice_in(name)}
            assert {BY_NAME[name].collection for name in named} <= {table.collection}


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_has_enough_to_fill_a_map(genre):
    least = {"place-name": 2000, "npc-name": 2000, "room": 30, "country": 30}

    assert [topic for topic, size in least.items() if results(TABLES[f"{genre}-{topic}"]) < size] == []


@pytest.mark.parametrize("genre", GENRES)
def test_the_halves_of_a_place_name_join_without_a_stutter(genre):
    starts, ends = (
        [row.cells[0] for row in TABLES[f"{genre}-place-{half}"].rows] for half in ("start", "end")
    )
    joined = (start + end for start in starts for end in ends)

    assert [name for name in joined if re.search(r"(.)\1\1|[cst]hh|^(.{3,})\2$", name)] == []


def test_no_two_built_ins_share_a_name():
    assert len({fold_name(table.name) for table in TABLES.values()}) == len(TABLES)
