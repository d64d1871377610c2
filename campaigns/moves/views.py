"""The dialogs that find a move, make one, and show whatever else a game's text links to."""

from contextlib import suppress

from django.http import HttpResponse
from django.shortcuts import redirect, render

from campaigns.core import access
from campaigns.core.http import Context, Request, campaign_page, number_in
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.models import Campaign, Element
from campaigns.moves import buttons, entries, taking, ways
from campaigns.moves.cards import cards_of
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import character, party
from campaigns.moves.entries import MoveEntry
from campaigns.moves.models import Move
from campaigns.scenes.models import Entry
from campaigns.sheets.sheet import sheet_of
from campaigns.text import MAX_NAME, one_line
from campaigns.tracks.models import Track

RECENT_MOVES = 4


def chosen_player(request: Request, campaign: Campaign) -> Context:
    players, wanted = party(campaign), number_in(request.GET, "element")
    chosen = Element.of(campaign).filter(pk=wanted).first() if wanted else None
    return {"players": players, "element": chosen or entries.last_mover(campaign, players)}


@campaign_page("moves/list.html")
def moves(request: Request, campaign: Campaign) -> Context:
    catalogue, words = Catalogue(Rules(campaign)), one_line(request.GET.get("q", ""))[:200]
    context = chosen_player(request, campaign) | {"words": words, "has_moves": bool(catalogue.moves)}
    if words:
        return context | {"categories": {"": catalogue.matching(words)}}
    if known := next(
        (s for s in catalogue.rulebook.stats if request.GET.get("stat") == f"stat:{s.key}"), None
    ):
        listed = (move for moves in catalogue.categories.values() for move in moves)
        return context | {"categories": {f"With {known.name}": [m for m in listed if m.rolls(known.key)]}}
    by_id = {move.source_id: move for move in catalogue.moves}
    used = dict.fromkeys(made.state.move for made in entries.recent(campaign))
    lately = [by_id[each] for each in used if each in by_id][:RECENT_MOVES]
    # Those with no roll at all, such as for starting a session, are seldom wanted.
    kinds = sorted(
        catalogue.categories.items(), key=lambda kind: all(m.roll == Move.Roll.NONE for m in kind[1])
    )
    cards = cards_of(sheet_of(context["element"]), catalogue) if context["element"] else []
    own = [move for move in catalogue.moves if any(card.has_move(move) for card in cards)]
    first = {name: moves for name, moves in (("Lately", lately), ("From your assets", own)) if moves}
    return context | {"categories": first | dict(kinds)}


@campaign_page("moves/item.html")
def item(request: Request, campaign: Campaign) -> Context | HttpResponse:
    catalogue = Catalogue(Rules(campaign))
    # A track's own button knows only what kind of track it is.
    ending = (move for move in catalogue.moves if move.track and move.track == request.GET.get("track"))
    found = catalogue.find(one_line(request.GET.get("id", "")) or next((m.source_id for m in ending), ""))
    if found is None and (track_id := number_in(request.GET, "on")):
        return redirect("track-dialog", campaign.pk, track_id)  # which has a plain progress roll
    if not isinstance(found, Move):
        return {"item": found, "kind": found._meta.model_name if found else ""}
    context: Context = {"campaign": campaign, "move": found} | chosen_player(request, campaign)
    with suppress(Refusal):  # the dialog says that there is nobody to make it
        who = character(context["element"], catalogue.rulebook)
        context |= buttons.move_form(catalogue, found, who, request.GET)
    return render(request, "moves/move.html", context)


@campaign_page("moves/track.html")
def choose_track(request: Request, campaign: Campaign, entry_id: int) -> Context:
    made, catalogue = MoveEntry.of(access.row_in(campaign, Entry, entry_id)), Catalogue(Rules(campaign))
    index = number_in(request.GET, "offer")
    waiting = [
        (n, offer) for n, offer in made.state.open_offers if taking.needs_track(offer) and index in (n, None)
    ]
    is_new = bool(waiting) and all(taking.starts_track(offer) for _, offer in waiting)
    tracks = [] if is_new else ways.tracks_for(catalogue, made.state.purpose) + ways.tracks_for(catalogue)
    # What was sworn, or what is fought, is often in the move's own words.
    words = made.entry.text
    name = words if len(words) <= MAX_NAME and "\n" not in words and is_new else ""
    return {
        "made": made,
        "name": name,
        "offers": waiting,
        "tracks": list(dict.fromkeys(tracks)),
        "ranks": Track.Rank.choices,
    }


@campaign_page("moves/reroll.html")
def reroll(request: Request, campaign: Campaign, entry_id: int) -> Context:
    return {"made": MoveEntry.of(access.row_in(campaign, Entry, entry_id))}
