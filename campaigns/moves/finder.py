from collections.abc import Iterator

from campaigns.core.finder import Choice, Dialog, menu_item, source
from campaigns.core.rules import Rules
from campaigns.moves.catalogue import Catalogue
from campaigns.moves.models import Article, Asset

menu_item(
    "Make a move",
    Dialog("moves-dialog"),
    "Of Ironsworn, or another game from the library",
    order=70,
    rare=True,
)


@source("Moves", order=25)
def moves(rules: Rules) -> Iterator[Choice]:
    for move in Catalogue(rules).moves:
        yield Choice(move.name, Dialog("item-dialog", id=move.source_id), move.category)


@source("From the game", order=55)
def articles(rules: Rules) -> Iterator[Choice]:
    catalogue = Catalogue(rules)
    for rows in (catalogue.rows(Asset), catalogue.rows(Article).exclude(kind=Article.Kind.COLLECTION)):
        for source_id, name, category in rows.values_list("source_id", "name", "category"):
            yield Choice(name, Dialog("item-dialog", id=source_id), category)
