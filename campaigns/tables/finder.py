from collections.abc import Iterator

from campaigns.core.finder import Choice, Dialog, Do, Page, menu_item, source
from campaigns.core.rules import Rules

menu_item("Tables", Page("campaign-tables"), "This campaign’s tables", order=60)
menu_item("Roll a table", Dialog("table-dialog"), "With a modifier, or pin it", order=20, rare=True)


@source("Tables to roll", order=40)
def tables(rules: Rules) -> Iterator[Choice]:
    usable = rules.tables().whole().by_genre(rules.options.genre)
    ordered = usable.order_by("genre_rank", "collection", "folded_name")
    for pk, name, collection in ordered.values_list("pk", "name", "collection"):
        yield Choice(name, Do("roll-table", table=pk), collection)
