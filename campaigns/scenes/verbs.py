"""The verbs of the typed line."""

import re
from collections.abc import Callable

from campaigns.core.choosing import find_element
from campaigns.core.commands import Command
from campaigns.core.lists import LISTED_KINDS, listed
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.core.undo import Redo, Undo
from campaigns.models import Element
from campaigns.scenes import questions, stats
from campaigns.scenes.commands import adventures, entries, lists, pairs, prepared, rolls, scenes, story
from campaigns.scenes.line import verb
from campaigns.scenes.parts import Role
from campaigns.scenes.rolling import MEANING
from oracles.folding import fold_name
from oracles.models import Table
from oracles.rulesets import FALLBACK_GENRE, STORY_MOVES, genre_of

CLOSABLE_KINDS = (
    *LISTED_KINDS,
    Element.Kind.STORYLINE,
    Element.Kind.HOOK,
    Element.Kind.CLUE,
    Element.Kind.FACTION,
    Element.Kind.ITEM,
)
# What else /roll can name. Each is given the name and the text, and the apps above add theirs.
NAMED_ROLLS: list[Callable[[Rules, str, str], Command | None]] = []


def _names(rules: Rules, *kinds: str) -> list[str]:
    return list(Element.of(rules.campaign).filter(kind__in=kinds).values_list("name", flat=True))


def _listed_names(rules: Rules) -> list[str]:
    return [str(element) for kind in LISTED_KINDS for element in listed(rules.campaign, kind)]


def _has_purposes(rules: Rules) -> bool:
    return rules.options.opening == "purpose"


@verb("scene", "title", "Start a scene, with its check", rolls=True)
def scene(rules: Rules, rest: str) -> Command:
    title, _, details = rest.partition("\n")
    return scenes.StartScene(title=title, details=details)


@verb("interrupt", "", "Start a scene from a random event", rolls=True)
def interrupt(rules: Rules, rest: str) -> Command:
    return scenes.StartScene(title=rest, interrupt=True)


@verb("end", "-1|0|+1 summary", "End the scene: calmer, the same or more chaotic", rolls=True)
def end(rules: Rules, rest: str) -> Command:
    # A summary may itself start with a number, as in "/end 3 guards fled".
    typed = re.fullmatch(r"([-+−–][0-9]+|[01]|[0-9]+$)(?:[\s:,]+(.*)|$)", rest, re.DOTALL)
    if typed is None:
        return scenes.EndScene(summary=rest)
    change = re.sub("[−–]", "-", typed[1]).removeprefix("+")
    if change not in ("-1", "0", "1"):
        raise Refusal("Chaos moves by −1, 0 or +1 at a scene’s end. To set it by hand, use /chaos.")
    return scenes.EndScene(change=change, summary=typed[2] or "")


@verb("adventure", "title", "Start a new adventure")
def adventure(rules: Rules, rest: str) -> Command:
    return adventures.StartAdventure(title=rest)


@verb("chaos", "1–9", "Set the Chaos Factor by hand", offered=lambda rules: rules.uses_chaos)
def chaos(rules: Rules, rest: str) -> Command:
    if rest in ("+1", "-1", "−1"):
        return scenes.SetChaos(by=1 if rest == "+1" else -1)
    return scenes.SetChaos(chaos=rest)


@verb("thread", "name", "Add a thread, or one more entry for it", arguments=lambda r: _names(r, "thread"))
def thread(rules: Rules, rest: str) -> Command:
    return lists.AddElement(kind="thread", name=rest)


@verb("character", "name", "Add a character, or one more entry", arguments=lambda r: _names(r, "character"))
def character(rules: Rules, rest: str) -> Command:
    return lists.AddElement(kind="character", name=rest)


@verb("hook", "idea", "Keep a hook for a later adventure", offered=_has_purposes)
def hook(rules: Rules, rest: str) -> Command:
    return lists.AddElement(kind="hook", name=rest)


@verb(
    "feature",
    "name",
    "Add a feature of a prepared adventure, or one more entry",
    offered=lambda rules: rules.options.prepared,
    arguments=lambda rules: _names(rules, "feature"),
)
def feature(rules: Rules, rest: str) -> Command:
    return lists.AddElement(kind="feature", name=rest)


@verb(
    "prepared",
    "1/2|off",
    "Play a written adventure, with its challenges scaled",
    offered=lambda rules: rules.uses_chaos,
    arguments=lambda rules: [*prepared.SCALES, "off"],
)
def prepare(rules: Rules, rest: str) -> Command:
    word = rest.lower()
    return prepared.Prepare(on=word != "off", scale="" if word in ("on", "off") else word)


@verb(
    "scale", "12 guards", "Scale a number in the adventure", rolls=True, offered=lambda r: r.options.prepared
)
def scale(rules: Rules, rest: str) -> Command:
    own = re.match(r"([0-9]+/[0-9]+) of ", rest)  # "1/3 of 12"
    amount, _, text = rest[own.end() if own else 0 :].partition(" ")
    return prepared.Scale(amount=amount.rstrip(":"), text=text, scale=own[1] if own else "")


@verb("close", "name", "Close a thread or retire a character", arguments=_listed_names)
def close(rules: Rules, rest: str) -> Command:
    element = find_element(rules.campaign, rest, CLOSABLE_KINDS)
    if element is None:
        hint = suggestion(rest, _names(rules, *CLOSABLE_KINDS))
        raise Refusal(f"No thread or character is called “{rest[:60]}”.{hint}")
    return lists.Close(element=element.pk)


@verb("pick", "thread|character", "Roll on a list", rolls=True, arguments=lambda r: ["thread", "character"])
def pick(rules: Rules, rest: str) -> Command:
    return rolls.RollList(kind=rest.lower().removesuffix("s"))


@verb("event", "", "Roll a random event", rolls=True)
def event(rules: Rules, rest: str) -> Command:
    return rolls.RollEvent(text=rest)


@verb(
    "meaning",
    "",
    "Roll two meaning words, or two from a word table",
    rolls=True,
    arguments=lambda rules: list(pairs.named_word_tables(rules).values_list("name", flat=True)),
)
def meaning(rules: Rules, rest: str) -> Command:
    if found := pairs.named_in(rules, rest):
        return found
    return rolls.RollRoles(roles=MEANING, text=rest)


@verb("describe", "", "Roll two descriptor words", rolls=True)
def describe(rules: Rules, rest: str) -> Command:
    return rolls.RollRoles(roles=[Role.DESCRIPTOR] * 2, text=rest)


@verb("interesting", "", "Roll the Interesting table", rolls=True, offered=_has_purposes)
def interesting(rules: Rules, rest: str) -> Command:
    return rolls.RollRoles(roles=[Role.INTERESTING], text=rest)


@verb(
    "table",
    "name +1",
    "Roll a table, with any modifier",
    rolls=True,
    arguments=lambda rules: list(rules.tables().whole().values_list("name", flat=True)),
)
def table(rules: Rules, rest: str) -> Command:
    if found := _find_table(rules, rest):
        return rolls.RollTable(table=found.pk)
    name, _, modifier = rest.replace("−", "-").rpartition(" ")
    if re.fullmatch(r"[-+][0-9]+", modifier) and (found := _find_table(rules, name)):
        return rolls.RollTable(table=found.pk, modifier=modifier)
    hint = suggestion(rest, rules.tables().whole().values_list("name", flat=True))
    if not rest:
        raise Refusal("Say which table: /table Weather")
    raise Refusal(f"There is no table called “{rest[:60]}”.{hint}")


def _find_table(rules: Rules, name: str) -> Table | None:
    """By its name, or by a word or two that only one table's name has."""
    if found := rules.find_table(name):
        return found
    words = f" {fold_name(name)} "
    containing = rules.tables().filter(folded_name__contains=words.strip())
    partly = [each for each in containing if words in f" {each.folded_name} "]
    # Library and genre tables rank last, so that lines from 0.1.0 still work. The campaign's genre
    # wins only over built-ins.
    usual = [each for each in partly if each.package_id is None and not genre_of(each.key)]
    by_genre = {
        each.folded_name.removesuffix(words.rstrip()): [each] for each in partly if genre_of(each.key)
    }
    partly = (
        (all(each.is_built_in for each in usual) and by_genre.get(rules.options.genre))
        or [each for each in usual if not each.is_built_in]
        or usual
        or [each for each in partly if each.package_id]
        or by_genre.get(FALLBACK_GENRE)
        or partly
    )
    return partly[0] if len(partly) == 1 else None


@verb(
    "roll",
    "2d6+1: what for",
    "Roll dice, a stat or a favourite",
    rolls=True,
    arguments=lambda rules: [name for name, _ in rules.campaign.favourite_dice],
)
def roll(rules: Rules, rest: str) -> Command:
    expression, text = [*re.split(r":|\s(?=(?:for|to)\s)", rest, maxsplit=1), ""][:2]
    if not expression.strip():
        raise Refusal("Say what to roll, such as /roll 2d6+1.")
    for named_roll in NAMED_ROLLS:
        if found := named_roll(rules, expression.strip(), text):
            return found
    stat = stats.stat_values(rules.campaign).get(expression.strip().lower(), {})
    if stat and all(stats.as_number(value) is not None for value in stat.values()):
        return questions.read(rules, rules.action, f"{expression}: {text or expression}")
    return rolls.RollDice(expression=expression, text=text)


verb("r", "2d6+1: what for", "Short for /roll", rolls=True, offered=lambda rules: False)(roll)


@verb("act", lambda rules: questions.usage(rules.action), "Make the action roll", rolls=True)
def act(rules: Rules, rest: str) -> Command:
    return questions.read(rules, rules.action, rest)


@verb(
    "rule", "odds: question", "Ask as if chaos were 5", rolls=True, offered=lambda r: r.options.rule_questions
)
def rule(rules: Rules, rest: str) -> Command:
    return questions.read(rules, rules.oracle, rest, as_rule=True)


@verb("story", "", "Roll the Story Oracle", rolls=True, offered=lambda rules: rules.options.story_oracle)
def story_oracle(rules: Rules, rest: str) -> Command:
    return story.RollStory(text=rest)


@verb("storyline", "name", "Add to the Story Oracle", offered=lambda rules: rules.options.story_oracle)
def storyline(rules: Rules, rest: str) -> Command:
    return story.AddStoryline(name=rest)


@verb("reason", "", "Roll the Reason Oracle", rolls=True, offered=lambda rules: rules.options.reason_oracle)
def reason(rules: Rules, rest: str) -> Command:
    return rolls.RollRoles(roles=[Role.REASON], text=rest)


def _add_story_move(word: str, name: str) -> None:
    @verb(word, "", f"Make the {name} move", rolls=True, offered=lambda r: word in r.options.story_moves)
    def move(rules: Rules, rest: str) -> Command:
        return story.RollStory(move=name, text=rest)


for _move in STORY_MOVES.items():
    _add_story_move(*_move)


@verb("secret", "text, question or command", "Play it where readers never see")
def secret(rules: Rules, rest: str) -> Command:
    """`parse` handles /secret itself, so only a bare one gets here."""
    raise Refusal("Write something first: after /secret goes what readers must not see.")


@verb("fact", "text", "Write something, and pin it as a fact")
def fact(rules: Rules, rest: str) -> Command:
    return entries.Write(text=rest, pinned=True)


@verb("undo", "", "Take back the last step")
def undo(rules: Rules, rest: str) -> Command:
    return Undo()


@verb("redo", "", "Bring back what was undone")
def redo(rules: Rules, rest: str) -> Command:
    return Redo()
