"""Making moves, burning momentum, taking an outcome's offers, and rolling the tables that a text links to."""

import re
from typing import Annotated

from pydantic import BeforeValidator, Field

from campaigns.core.commands import Command, Id, ShortText, Text, command
from campaigns.core.game import Game
from campaigns.core.refusals import Refusal
from campaigns.models import Element
from campaigns.moves import burning, entries, making, offers, taking, ways
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.characters import Character, character, drafts, momentum_field, party, reset_of
from campaigns.moves.entries import MOVE, MoveEntry, Offer, State
from campaigns.moves.making import Making
from campaigns.moves.models import Move
from campaigns.moves.ways import Value, Way
from campaigns.scenes.commands.secrecy import hide
from campaigns.scenes.models import Entry
from campaigns.scenes.rolling import roll_table
from campaigns.scenes.writing import record
from campaigns.sheets import changes
from campaigns.sheets.models import SheetTemplate
from campaigns.sheets.sheet import sheet_of
from campaigns.text import one_line
from campaigns.tracks.commands import AddTrack
from campaigns.tracks.models import Trace, Track

SourceId = Annotated[str, Field(min_length=1, max_length=320), BeforeValidator(one_line)]
# A way's name can be the names of several fields.
WayName = Annotated[str, Field(max_length=1000), BeforeValidator(one_line)]
NO_ROLL = "no-roll"


def mover(game: Game, element_id: int | None) -> Element | None:
    return (
        game.get(Element, element_id)
        if element_id
        else entries.last_mover(game.campaign, party(game.campaign))
    )


@command("move", "the move")
class MakeMove(Command):
    move: SourceId
    element: Id | None = None  # by default, whoever made the last move
    # The name of a way, an outcome to take without a roll, or NO_ROLL. With one way, it can be left out.
    way: WayName = ""
    value: Annotated[int, Field(ge=0, le=10)] | None = None  # to roll with, where no way is given
    adds: Annotated[int, Field(ge=-10, le=10)] = 0
    # What a suffer move takes off its meter before the roll.
    loss: Annotated[int, Field(ge=0, le=10)] = 0
    question: Text = ""

    def apply(self, game: Game) -> None:
        catalogue = Catalogue(game.rules)
        move = catalogue.move(self.move)
        who = character(mover(game, self.element), catalogue.rulebook)
        if self.adds and move.roll != Move.Roll.ACTION:
            raise Refusal(f"{move.name} is no action roll, so it takes no adds.")
        if self.loss:
            changes.adjust(game, ways.suffering(move, who, self.way), -self.loss)
            who = character(who.element, catalogue.rulebook)  # momentum may have paid for some of it
        made = Making(game, catalogue, move, who, self.question)
        if move.roll == Move.Roll.NONE or self.way == NO_ROLL:
            made.without_roll(has_paid=bool(self.loss))
            return
        way = self._way(catalogue, move, who)
        if way.outcome:
            made.take_outcome(way.outcome)
        for value in way.rolled:
            made.roll(value, self.adds)

    def _way(self, catalogue: Catalogue, move: Move, who: Character) -> Way:
        if self.way in ways.BY_DICE_BEATEN:
            return Way("", self.way, ())
        if self.value is not None and not self.way:
            return Way("", "choice", (Value(str(self.value), self.value),))
        return ways.named(catalogue, move, who, self.way)


@command("burn", "burning momentum")
class BurnMomentum(Command):
    entry: Id | None = None  # the one that the player means

    def apply(self, game: Game) -> None:
        author = game.get(Entry, self.entry).author if self.entry else game.campaign.seat_number
        made = burning.last_rolled(entries.recent(game.campaign, author=author), author)
        if made is None:
            raise Refusal("There is no move to burn momentum on. Make one first.")
        if self.entry not in (None, made.entry.pk):
            raise Refusal("Another move has been made since, and only the last can be burnt.")
        if self.entry is None:
            moves = Entry.objects.filter(campaign=game.campaign, kind=MOVE, author=author)
            game.seen.require(game.campaign, moves, since=made.entry.revision, verb="burn")
        catalogue = Catalogue(game.rules)
        if not (move := catalogue.move(made.state.move)).allows_burn and move.roll == Move.Roll.ACTION:
            raise Refusal(f"{move.name} does not allow burning momentum.")
        burn, roll = burning.burn_of(made), made.parts[0]
        who = character(made.mover, catalogue.rulebook)
        field, before = momentum_field(who.sheet), roll.text
        assert field
        words = changes.set_value(game, field, reset_of(who.sheet), quietly=True)
        making.set_outcome(roll, burn.outcome)
        roll.odds = "Burnt"
        burnt = "momentum" if field.secret else f"momentum {burn.momentum}"
        roll.working = (*roll.working, f"{before}, until {burnt} took the score’s place")
        made.state.burnt = True
        making.rewrite_outcome(game, made, who, catalogue)
        detail = ", ".join(filter(None, (words, f"burnt for a {roll.text.lower()}")))
        record(game, "Stats", who.element, detail=detail, secret=made.entry.is_secret or field.secret)


@command("reroll-move", "the new roll")
class RerollMove(Command):
    """Many assets let a player roll some of a move's dice again."""

    entry: Id
    dice: list[Annotated[int, Field(ge=0, le=2)]]  # their indexes

    def apply(self, game: Game) -> None:
        made, catalogue = MoveEntry.of(game.get(Entry, self.entry, kind=MOVE)), Catalogue(game.rules)
        if not made.can_reroll:
            raise Refusal("That move stands as it fell. Undo takes back an offer or a burn.")
        making.reroll(game, made, set(self.dice))
        making.rewrite_outcome(game, made, character(made.mover, catalogue.rulebook), catalogue)


@command("take-move-offer", "the offer")
class TakeMoveOffer(Command):
    entry: Id
    offer: Id  # its index
    # As the player saw it: after a burn, the index means another offer. Several can be tapped in a row.
    outcome: ShortText = ""
    # For an offer that concerns a track: another than the entry's own, or a new one with this name.
    track: Id | None = None
    name: ShortText = ""
    rank: Track.Rank = Track.Rank.DANGEROUS

    def apply(self, game: Game) -> None:
        made = MoveEntry.of(game.get(Entry, self.entry, kind=MOVE))
        if self.outcome != made.outcome:
            raise Refusal("That entry has changed since this page showed it. Have a look, then try again.")
        offer = dict(made.state.open_offers).get(self.offer)
        if offer is None or not offer.effects:
            raise Refusal("That offer, or another in its place, has already been taken.")
        element = made.mover or (None if made.quoted else mover(game, None))
        if element is None:
            raise Refusal("Whoever made that move is no longer in this campaign.")
        track = self._track(game, made, offer) if taking.needs_track(offer) else None
        taking.take(taking.Taking(game, character(element, Catalogue(game.rules).rulebook), track), offer)
        if made.entry.is_secret:
            hide(game, game.added)
        offer.taken = True
        made.save(game)

    def _track(self, game: Game, made: MoveEntry, offer: Offer) -> Track | None:
        if self.track:
            track = Track.in_play(game.campaign).filter(pk=self.track, kind=Track.Kind.RANKED).first()
        elif self.name or taking.starts_track(offer):
            AddTrack(
                kind=Track.Kind.RANKED, name=self.name, rank=self.rank, known_as=made.state.purpose
            ).apply(game)
            track = game.changed(Track)[-1]
        else:
            return making.traced_track(game, made)
        if track:
            # From now on it is this entry's track, and the likeliest for such moves.
            game.change(track, purpose=track.purpose or made.state.purpose)
            game.change_all(Trace.of(game.campaign).filter(entry=made.entry), deleted=True)
            game.add(Trace(track=track, entry=made.entry))
            made.state.track = str(track)
        return track


@command("roll-linked-table", "the table roll")
class RollLinkedTable(Command):
    """A table that a game's text links to. Its row is read for offers, as an outcome is."""

    table: SourceId

    def apply(self, game: Game) -> None:
        table = game.rules.tables().identified(self.table).first()
        if table is None:
            raise Refusal("That table is not in the library.")
        parts, catalogue = roll_table(game, table), Catalogue(game.rules)
        text = parts[0].text
        state = State(
            purpose=next((each.state.purpose for each in entries.recent(game.campaign) if each.roll), "")
        )
        track = making.likeliest_track(catalogue, state.purpose)
        if element := mover(game, None):
            who = character(element, catalogue.rulebook)
            state.offers = offers.offers_for(offers.Occasion(catalogue, who, None, text, track=track))
        # A table's rows have lost their links, but name moves with their capitals.
        named = (m for m in catalogue.moves if " " in m.name and re.search(rf"{re.escape(m.name)}\b", text))
        state.offers += [Offer(label=move.name, opens=move.source_id, group=-2) for move in named]
        making.write_move(game, parts, state, track)


@command("fit-sheet", "the new fields")
class FitSheet(Command):
    """Add the fields that the games in play need, to a character who was made without them."""

    element: Id

    def apply(self, game: Game) -> None:
        sheet = sheet_of(game.get(Element, self.element))
        templates = SheetTemplate.objects.filter(package__in=game.rules.packages).order_by("package")
        wanted = [draft for each in templates for draft in each.drafts]
        if not wanted and game.rules.packages:  # an admin has deleted the template
            wanted = drafts(Catalogue(game.rules).rulebook, with_momentum=True)
        added = changes.add_fields(game, sheet, wanted)
        if not added:
            raise Refusal(f"{sheet.element} has all the fields of the games in play.")
        game.notice = f"Set the new stats on the sheet of {sheet.element}."
