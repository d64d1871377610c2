"""Typed lines for items, factions and clues."""

from campaigns.cast.commands import MarkClue, NoteClue
from campaigns.cast.content import KIND_ORDER
from campaigns.core.choosing import find_element
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.models import Element
from campaigns.scenes.commands.lists import AddElement
from campaigns.scenes.line import verb
from oracles.folding import fold


@verb("thing", "name", "Add an item that matters to the story")
def thing(rules: Rules, rest: str) -> Command:
    return AddElement(kind="item", name=rest)


@verb("faction", "name", "Add a faction")
def faction(rules: Rules, rest: str) -> Command:
    return AddElement(kind="faction", name=rest)


def _clues(rules: Rules) -> list[Element]:
    return list(Element.of(rules.campaign).filter(kind=Element.Kind.CLUE).only("name"))


def _clue_names(rules: Rules) -> list[str]:
    return list(map(str, _clues(rules)))


def _note(rules: Rules, rest: str, finding: Element.Finding) -> Command:
    name, _, aim = (each.strip() for each in rest.partition("=>"))
    target = find_element(rules.campaign, aim, KIND_ORDER) if aim else None
    if aim and target is None:
        hint = suggestion(aim, map(str, Element.in_story(rules.campaign).only("name")))
        raise Refusal(f"Nothing is called “{aim[:60]}”.{hint or ' Add the character or the thread first.'}")
    return NoteClue(name=name, finding=finding, target=target and target.pk)


@verb("clue", "what => whom it points to", "Note a clue that is found", arguments=_clue_names)
def clue(rules: Rules, rest: str) -> Command:
    return _note(rules, rest, Element.Finding.FOUND)


@verb("seek", "what => whom it points to", "Note a clue that is not found yet")
def seek(rules: Rules, rest: str) -> Command:
    return _note(rules, rest, Element.Finding.SOUGHT)


def _known_clue(rules: Rules, words: str) -> Element:
    """A clue's name is often a sentence, so words that only one has are enough."""
    if not words:
        raise Refusal("Say which clue. A word that only it has is enough.")
    if exact := find_element(rules.campaign, words, [Element.Kind.CLUE]):
        return exact
    found = [each for each in _clues(rules) if fold(words) in fold(str(each))]
    if len(found) > 1:
        raise Refusal(f"{len(found)} clues have “{words[:60]}” in them. Type more of the one that you mean.")
    if not found:
        raise Refusal(f"No clue is called “{words[:60]}”.{suggestion(words, _clue_names(rules))}")
    return found[0]


@verb("found", "clue", "Mark a clue as found", arguments=_clue_names)
def found(rules: Rules, rest: str) -> Command:
    return MarkClue(element=_known_clue(rules, rest).pk, finding=Element.Finding.FOUND)


@verb("disprove", "clue", "Mark a clue as false", arguments=_clue_names)
def disprove(rules: Rules, rest: str) -> Command:
    return MarkClue(element=_known_clue(rules, rest).pk, finding=Element.Finding.FALSE)
