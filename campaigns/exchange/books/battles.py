"""A battle's report as a book tells it."""

from collections.abc import Iterator
from dataclasses import replace

from campaigns.sharing.pieces import Passage, Result
from campaigns.skirmish import report
from campaigns.skirmish.acts import acts


def is_battle(passage: Passage) -> bool:
    return passage.kind in report.KINDS


def retold(passage: Passage, *, with_rules: bool) -> Iterator[Result]:
    """One result for each outcome. What an outcome means at the table, and who may act, are rules."""
    for act in acts(passage.results):
        yield act.head
        if with_rules or act.head.source != report.ACTIVATION:
            for line in act.lines:
                yield _joined(line) if with_rules else replace(_joined(line), detail="")


def _joined(line: list[Result]) -> Result:
    cast = ", ".join(each.name for each in line if each.name)
    others = report.listed(each.text for each in line if each.text)
    return replace(line[-1], name=f"{cast}," if cast and others else cast, text=others)
