"""Making a dealt hand the campaign's own: its names, its adventure and its first scene."""

from collections.abc import Sequence

from campaigns.core.choosing import find_element
from campaigns.core.game import Game
from campaigns.core.lists import ListFull
from campaigns.core.refusals import Refusal
from campaigns.creation.commands import AssignStats, arrays_for
from campaigns.deals.dealing import Dealer
from campaigns.deals.hand import NAMED, Hand, description_in, name_in, quoted_in, replaced
from campaigns.generators import characters, keeping
from campaigns.generators.models import Generator
from campaigns.generators.parts import capitalised
from campaigns.links import link_name
from campaigns.maps import party
from campaigns.maps.models import has_maps
from campaigns.models import Element
from campaigns.moves.catalogue import Catalogue
from campaigns.prompts import slots
from campaigns.prompts.offers import PROMPT, QUESTION, as_title, offering
from campaigns.scenes import journal
from campaigns.scenes.commands.adventures import EditAdventure, StartAdventure
from campaigns.scenes.commands.lists import AddElement, add_element, new_element, put_on_list, record_change
from campaigns.scenes.commands.scenes import StartScene, end_scene
from campaigns.scenes.names import former_names
from campaigns.scenes.writing import write
from campaigns.sheets import changes
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.models import SheetTemplate
from campaigns.sheets.sheet import Kind, sheet_of
from oracles.folding import fold

# For rules that have no sheet of their own.
HERO_TEMPLATE = "hero"
# For the blank text fields of these names, where the hero's sheet has them.
HERO_TRAITS = {"Edge": "{{@deal-edge}}", "Flaw": "{{@deal-flaw}}", "Gear": "{{@deal-gear}}"}
FIRST_STEP = "Ask the dice, or write what you do."


def begin(game: Game, dealer: Dealer, hand: Hand, details: str = "") -> None:
    _refuse_lost_names(game, hand)
    links = {name: slots.linked(name) for part in NAMED if (name := name_in(hand.get(part, "")))}
    linked = {part: replaced(text, links | dealer.quoted_threads) for part, text in hand.items()}
    if unfinished := journal.open_scene(game.campaign):
        end_scene(game, unfinished)
    if not game.is_secret:  # titles and settings cannot be secret
        _name_story(game, dealer, hand)
    if "hero" in hand:
        _add_hero(game, dealer, hand["hero"])
    someone, is_new = _named(game, Element.Kind.CHARACTER, hand["someone"])
    if is_new:
        _fill_notes(dealer, someone, "npc", "Role", description_in(hand["someone"]))
    place, is_new = _named(game, Element.Kind.PLACE, hand["place"])
    if is_new:
        _fill_notes(dealer, place, "place", "What", description_in(hand["place"]))
    goal = _set_goal(game, as_title(linked["goal"]))
    opening = f"{_opening(hand, linked, links, goal)}\n\n{details}"
    StartScene(title=as_title(linked["scene"]), details=opening).apply(game)
    # A first map would add a tab to the first screen, so only a campaign that has one moves the party.
    if has_maps(game.campaign) and place != party.place_of(game.campaign):
        party.go(game, place)
    question = offering(QUESTION, linked["question"])
    question.dice = dealer.picker.dice
    write(game, PROMPT, [question], text=FIRST_STEP)


def _refuse_lost_names(game: Game, hand: Hand) -> None:
    """What was the campaign's own when it was dealt may since have gone.

    That is a name without a description, or a thread in quotation marks.
    """
    for part, kind in (("someone", Element.Kind.CHARACTER), ("place", Element.Kind.PLACE)):
        if not description_in(hand[part]):
            advice = "type another name. To make a new one of this name, describe it after a comma."
            _refuse_lost(game, name_in(hand[part]), [kind], advice)
    for name in quoted_in(hand.get("why", "")):
        _refuse_lost(game, name, slots.THREADS, "type over it.")


def _refuse_lost(game: Game, name: str, kinds: Sequence[str], advice: str) -> None:
    if find_element(game.campaign, name, kinds):
        return
    stored = list(Element.objects.filter(campaign=game.campaign, kind__in=kinds).defer("notes"))
    for known, element in (*((str(each), each) for each in stored), *former_names(game.campaign, stored)):
        if fold(known) == fold(name):
            fate = "is in the bin" if element.deleted else f"is now called “{element}”"
            raise Refusal(f"“{name}” {fate}. Roll that part again, or {advice}")


def _name_story(game: Game, dealer: Dealer, hand: Hand) -> None:
    campaign, title = game.campaign, as_title(hand["title"])
    first = EditAdventure(title=title)  # checks the title before the campaign gets it
    if dealer.is_running:
        StartAdventure(title=title).apply(game)
        return
    if not ((adventure := journal.current_adventure(campaign)) and adventure.title):
        first.model_copy(update={"arc": adventure.arc if adventure else ""}).apply(game)
    if dealer.names_campaign:
        game.change(campaign, title=first.title)
    game.change(campaign, setting=hand.get("setting", campaign.setting))
    if dealer.genre and not game.rules.options.genre and not campaign.guest:
        game.change(campaign, overrides=campaign.overrides | {"genre": dealer.genre})


def _named(game: Game, kind: str, text: str) -> tuple[Element, bool]:
    """The element that a part names, and whether it had to be made."""
    name = AddElement(kind=kind, name=name_in(text)).name
    known = find_element(game.campaign, name, [kind])
    if kind == Element.Kind.PLAYER and not known:
        return add_element(game, kind, name), True  # which may make a character the player's
    return _listed(game, known or _new(game, kind, name)), known is None


def _new(game: Game, kind: str, name: str) -> Element:
    element = new_element(game, kind, name)
    record_change(game, "opened", element)
    return element


def _listed(game: Game, element: Element) -> Element:
    """A full list does not stop the story: the name is in it all the same."""
    try:
        if not element.weight:
            put_on_list(game, element)
    except ListFull:
        left_off = f"The {element.kind}s list is full, so “{element}” is not on it. You can add it later."
        game.notify(left_off)
    return element


def _fill_notes(dealer: Dealer, element: Element, key: str, label: str, description: str) -> None:
    """The built-in generator of that key rolls what the hand did not say."""
    game, dealt = dealer.game, f"{label}: {description}" if description else ""
    generator = Generator.objects.get(key=key)
    # The goal has said what they want, and a rolled motive would contradict it.
    rolled = dealer.roll(characters.lacking_in(f"{dealt}\nMotive:", generator))
    keeping.set_notes(game, element, [dealt, *(f"{name}: {text}" for name, text in rolled.items())])


def _add_hero(game: Game, dealer: Dealer, text: str) -> None:
    hero, is_new = _named(game, Element.Kind.PLAYER, text)
    if is_new and not hero.notes and (concept := description_in(text)):
        game.change(hero, notes=f"{capitalised(concept)}.")
    if sheet_of(hero).fields:  # the name that was typed is someone's who has a sheet
        return
    arrays = arrays_for(Catalogue(game.rules)) if game.rules.packages else {}
    template = SheetTemplate.objects.of_campaign(game.rules)
    if template or not arrays:
        drafts = (template or SheetTemplate.objects.get(key=HERO_TEMPLATE)).drafts
        changes.add_fields(game, sheet_of(hero), _filled_in(drafts, dealer, text), rolled=True)
    if arrays:
        AssignStats(element=hero.pk, array=next(iter(arrays)), shuffled=True).apply(game)


def _filled_in(drafts: list[DraftField], dealer: Dealer, hero: str) -> list[DraftField]:
    blank = {draft.name for draft in drafts if draft.kind == Kind.TEXT and not draft.text}
    traits = dealer.roll({name: roll for name, roll in HERO_TRAITS.items() if name in blank})
    traits["Concept"] = description_in(hero)
    filled = {name: {"text": traits[name]} for name in blank & traits.keys()}
    return [draft.model_copy(update=filled.get(draft.name)) for draft in drafts]


def _set_goal(game: Game, name: str) -> Element:
    known = find_element(game.campaign, name, slots.THREADS)
    if known and known.kind == Element.Kind.HOOK:
        game.change(known, kind=Element.Kind.THREAD.value, closed=False)
        record_change(game, "opened", known)
    thread = _listed(game, known or _new(game, Element.Kind.THREAD, name))
    if not game.is_secret and (adventure := journal.current_adventure(game.campaign)):
        game.change(adventure, main_thread=adventure.main_thread or thread)
    return thread


def _opening(hand: Hand, linked: Hand, links: dict[str, str], goal: Element) -> str:
    """Who you are and what is at stake; then where you are, and what is happening."""

    def in_full(part: str) -> str:
        return ", ".join(filter(None, (links[name_in(hand[part])], description_in(hand[part]))))

    why, someone = linked.get("why", ""), links[name_in(hand["someone"])]
    if description_in(hand["someone"]):
        why = why.replace(f"{someone} ", f"{in_full('someone')}, ", 1)
    hero = f"You are {in_full('hero')}." if "hero" in hand else ""
    thread = slots.linked(link_name(goal.name))
    if thread not in why:
        why = f"Your goal: {thread}{'' if goal.name.endswith(('.', '?', '!')) else '.'} {why}"
    paragraphs = (f"{hero} {why}", f"This is {in_full('place')}. {linked.get('opening', '')}")
    return "\n\n".join(filter(None, map(str.strip, paragraphs)))
