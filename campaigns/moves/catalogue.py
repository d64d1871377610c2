"""The moves and other items that one campaign plays with, from all of its games and expansions."""

from collections.abc import Collection
from functools import cached_property
from typing import Any, TypeVar

from django.db.models import QuerySet

from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.moves.effects import Vocabulary
from campaigns.moves.models import Article, Asset, Item, Move, Rulebook, Truth
from oracles.folding import fold
from oracles.formats.games.ids import fits
from oracles.formats.games.items import DraftRules
from oracles.models import Package

ItemT = TypeVar("ItemT", bound=Item)

LONG_COLUMNS = ("text", "strong_hit", "weak_hit", "miss", "credit", "licence")
MODELS: dict[str, type[Item]] = {"move": Move, "asset.ability.move": Move, "asset": Asset, "truth": Truth}


class Catalogue:
    """Caches what it reads, so do not keep it beyond a request."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.packages = rules.packages
        self._assets: dict[str, Asset | None] = {}

    def rows(self, model: type[ItemT]) -> QuerySet[ItemT]:
        return model._default_manager.filter(package__in=self.packages)

    def in_play(self, rows: QuerySet[ItemT]) -> list[ItemT]:
        """Without those that another package replaces. Within one package, both stay as alternatives."""
        order = {package.pk: number for number, package in enumerate(self.packages)}
        found = sorted(rows, key=lambda row: order[row.package_id])
        replaced = {
            pk: {each for row in found if row.package_id != pk for each in row.replaces} for pk in order
        }
        return [row for row in found if not fits(row.source_id, replaced[row.package_id])]

    @cached_property
    def moves(self) -> list[Move]:
        """Without their texts."""
        return self.in_play(self.rows(Move).defer(*LONG_COLUMNS))

    @cached_property
    def categories(self) -> dict[str, list[Move]]:
        """The moves that anyone can make. An expansion's go with those of the collection that it enhances."""
        names: dict[str, str] = {}
        categories: dict[str, list[Move]] = {}
        for move in (move for move in self.moves if not move.asset):
            name = names.setdefault(move.category_id or move.category, move.category)
            categories.setdefault(name, []).append(move)
        return categories

    @cached_property
    def rulebook(self) -> DraftRules:
        """All the packages' together. Of two things with one key, the later package's counts."""
        books = {book.package_id: book for book in Rulebook.objects.filter(package__in=self.packages)}
        ordered = [books[package.pk] for package in self.packages if package.pk in books]

        def merged(column: str) -> tuple[Any, ...]:
            return tuple({each.key: each for book in ordered for each in book.read(column)}.values())

        return DraftRules(**{column: merged(column) for column in Rulebook.SHAPES})

    @cached_property
    def vocabulary(self) -> Vocabulary:
        costs = dict(self.rows(Move).exclude(costs="").values_list("source_id", "costs"))
        impacts, tracks = self.rulebook.impacts, self.rulebook.special_tracks
        return Vocabulary(
            [each.name.lower() for each in impacts], [each.name.lower() for each in tracks], costs
        )

    def find(self, source_id: str) -> Item | None:
        """The item, or the one that replaces it. A link may also lead into a game that is not in play."""
        model = MODELS.get(source_id.partition(":")[0], Article)
        rows = model._default_manager.filter(source_id=source_id)
        visible = Package.objects.visible_to(self.rules.campaign.player_id)
        found = rows.filter(package__in=self.packages).first() or rows.filter(package__in=visible).first()
        if found is None:  # an admin's own move may have any id
            return self.rows(Move).filter(source_id=source_id).first()
        # What replaces a whole collection takes the place of no one item.
        replacing = (row for row in self.rows(model).exclude(replaces=[]) if "**" not in str(row.replaces))
        return next((row for row in replacing if _replaces(row, found)), found)

    def assets_by_id(self, source_ids: Collection[str]) -> dict[str, Asset | None]:
        """In one query. An id that no game in play has gives None."""
        if unread := set(source_ids) - self._assets.keys():
            self._assets |= dict.fromkeys(unread)
            self._assets |= {row.source_id: row for row in self.rows(Asset).filter(source_id__in=unread)}
        return self._assets

    def move(self, source_id: str) -> Move:
        found = self.find(source_id)
        if not isinstance(found, Move):
            raise Refusal("That move is no longer in the library.")
        return found

    def matching(self, typed: str) -> list[Move]:
        """The best first: by its name, the start of it, the starts of its words, its initials, any part."""
        wanted = " ".join(fold(typed).split())

        def rank(move: Move) -> int | None:
            name = fold(move.name)
            words = name.replace("(", "").split()
            tests = (
                name == wanted,
                name.startswith(wanted),
                all(any(word.startswith(part) for word in words) for part in wanted.split()),
                "".join(word[0] for word in words) == wanted,
                wanted in name,
            )
            return tests.index(True) if any(tests) else None

        ranked = ((found, bool(move.asset), move) for move in self.moves if (found := rank(move)) is not None)
        return [move for *_, move in sorted(ranked, key=lambda each: each[:2])]

    def named(self, typed: str) -> Move:
        """The one move that some letters can mean."""
        found = self.matching(typed)
        if not found:
            hint = suggestion(typed, (move.name for move in self.moves))
            raise Refusal(f"There is no move called “{typed[:60]}”.{hint}")
        # A move that anyone can make is meant before an asset's.
        found = found if found[0].asset else [move for move in found if not move.asset]
        best = fold(found[0].name)
        # "Face Danger" is meant before "Face Danger (Scene Challenge)".
        if best != fold(typed) and any(not fold(move.name).startswith(best) for move in found):
            raise Refusal(f"Say which move: {', '.join(dict.fromkeys(move.name for move in found[:6]))}.")
        return found[0]

    def track_purpose(self, move: Move) -> str:
        """The kind of track that a move marks: the one that the progress move of its category rolls on."""
        family = next((moves for moves in self.categories.values() if move in moves), [])
        return next((each.track for each in (move, *family) if each.track), "")


def _replaces(new: Item, old: Item) -> bool:
    return new.package_id != old.package_id and fits(old.source_id, new.replaces)
