"""A generator's parts: one a line, as "Label: words with {{rolls}}". Nothing here reads the database."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from oracles.engines import Dice, Die
from oracles.folding import fold_name
from oracles.formats.markup import REFERENCE
from oracles.models.rolling import Lookup, TableRoll

MAX_PARTS = 20
MAX_LABEL = 40
MAX_REFERENCES = 100

_ARTICLE = re.compile(r"\b([Aa])\(n\) (?=\W{0,5}(\w{1,40}))")
_VOWEL_SOUND = re.compile(
    r"(?!uni[^mnd]|u[rst][aeiou]|eu|ewe|one$|once$)[aeiou]|h(?:eir|onest|onou?r|our)|8|1[18]$"
)
_SENTENCE_END = re.compile(r"[.!?][”’\"'*_)]{0,3}$")
# A full stop within quotation marks, or in an ellipsis, may not end the sentence.
_SENTENCE_START = re.compile(r"(?:^|(?<=[^.][.!?]) )[“‘\"'*_]{0,3}\w")


class Filled(NamedTuple):
    texts: list[str]
    dice: tuple[Die, ...]
    credits: tuple[str, ...]


def read(parts: str) -> dict[str, str]:
    """Each part's text, by its label. Raises `ValueError` with the line that is at fault."""
    texts: dict[str, str] = {}
    for number, line in enumerate(parts.split("\n"), start=1):
        label, _, text = (each.strip() for each in line.partition(":"))
        if not line.strip():
            continue
        if not (label and text) or "{" in label:
            raise ValueError(
                f"Line {number} needs a label, a colon and a text, as in “Look: {{{{Weather}}}}”."
            )
        if len(label) > MAX_LABEL:
            raise ValueError(f"The label on line {number} is too long: the limit is {MAX_LABEL} characters.")
        if fold_name(label) in map(fold_name, texts):
            raise ValueError(f"Line {number} repeats the label “{label}”. Give each part its own.")
        if re.search(r"\{\{|\}\}", REFERENCE.sub("", text)):
            raise ValueError(f"Line {number} has a roll without both of its pairs of braces, {{{{ and }}}}.")
        texts[label] = text
        if len(texts) > MAX_PARTS:
            raise ValueError(f"A generator can have {MAX_PARTS} parts at most.")
    if not texts:
        raise ValueError("A generator needs at least one part.")
    if len(REFERENCE.findall(parts)) > MAX_REFERENCES:
        raise ValueError(f"A generator can have {MAX_REFERENCES} rolls at most.")
    return texts


def references(text: str) -> list[tuple[str, str]]:
    """What each roll names, and the column that it reads, if any."""
    split = (each.partition("|") for each in REFERENCE.findall(text))
    return [(name.strip(), column.strip()) for name, _, column in split]


def rolled_together(texts: Mapping[str, str]) -> list[list[str]]:
    """The labels in groups. Parts that read columns of one table share its row, and so are one group."""
    groups: list[tuple[set[str], set[str]]] = []
    for label, text in texts.items():
        labels, tables = {label}, {fold_name(name) for name, column in references(text) if column}
        for joined in [group for group in groups if group[1] & tables]:
            groups.remove(joined)
            labels, tables = labels | joined[0], tables | joined[1]
        groups.append((labels, tables))
    order = list(texts).index
    return sorted((sorted(labels, key=order) for labels, _ in groups), key=lambda group: order(group[0]))


def fill(texts: Sequence[str], dice: Dice, lookup: Lookup) -> Filled:
    roll = TableRoll(dice, lookup)
    filled = [tidied(roll.filled(text)) for text in texts]
    return Filled(filled, tuple(roll.drawn), tuple(filter(None, roll.credits)))


def roll_all(parts: str, dice: Dice, lookup: Lookup) -> dict[str, str]:
    """Each part's result by its label, outside any campaign."""
    texts = read(parts)
    name, *rest = fill(list(texts.values()), dice, lookup).texts
    return dict(zip(texts, [capitalised(name), *rest], strict=True))


def tidied(text: str) -> str:
    """Settles each "a(n)", and starts sentences with a capital where the text ends like one."""
    text = _ARTICLE.sub(lambda found: f"{found[1]}{'n' * bool(_VOWEL_SOUND.match(found[2].lower()))} ", text)
    return _SENTENCE_START.sub(lambda found: found[0].upper(), text) if _SENTENCE_END.search(text) else text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
