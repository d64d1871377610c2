from campaigns.core.audience import Audience
from campaigns.core.content import Declaration, Depth, Item, Record, declare
from campaigns.creation.models import SettingTruth


@declare
class Truths(Declaration):
    """What is true of the setting, as chosen or rolled from a game's options."""

    model = SettingTruth
    name = "truths"
    order = 38
    texts = searched = ("name", "text", "quest")
    shown = {Depth.MECHANICS: ("name", "text", "credit", "source_id", "secret")}
    verbatim = ("source_id",)
    appendix = search_heading = "Truths of the setting"
    has_pages = True

    def items(self, audience: Audience, records: list[Record]) -> list[Item]:
        """Each credit comes once, under the last truth that it is for."""
        last = {record["credit"]: record for record in records}
        credits = ((record, record["credit"] * (last[record["credit"]] is record)) for record in records)
        return [Item(each, each["name"], f"{each['text']}\n\n{credit}".strip()) for each, credit in credits]
