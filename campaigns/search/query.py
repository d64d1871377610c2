"""Search: every word, in any order, as plain text. Folding in Python keeps both databases alike."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import Q
from django.utils.text import slugify

from campaigns.core.content import DECLARATIONS, Declaration, Summary, declarations
from campaigns.core.refusals import Refusal
from campaigns.links import unbracketed
from campaigns.models import Campaign, Element
from campaigns.scenes import kinds
from campaigns.scenes.excerpts import excerpt, marked, plain
from campaigns.scenes.models import Entry, Mention
from campaigns.text import clean
from oracles.folding import fold

MAX_QUERY = 200
MAX_WORDS = 20
PAGE = 30
PREVIEW = 5

# Searches of the journal, each with its heading and the entries that it looks in.
JOURNAL = {
    "entries": ("Journal", Q()),
    "narration": ("Narration", Q(kind=kinds.NARRATION)),
    "questions": ("Questions", Q(kind=kinds.QUESTION)),
    "rolls": ("Rolls", ~Q(kind__in=[kinds.NARRATION, kinds.QUESTION, kinds.RECORD, *kinds.HEADINGS])),
    "facts": ("Facts", Q(pinned=True)),
}


class Section(NamedTuple):
    kind: str
    title: str
    # Their titles and texts are HTML, with the matches marked.
    hits: list[Summary]
    # What to pass as `after` for the hits that follow, if there are any.
    more: int | None


def filters() -> dict[str, str]:
    """Each kind of result, with its heading."""
    headings = ["Names", "Scenes", *(each.search_heading for each in declarations() if each.searched)]
    return {slugify(each): each for each in headings} | {kind: each for kind, (each, _) in JOURNAL.items()}


def useful_filters(sections: list[Section], chosen: str) -> dict[str, str]:
    """The kinds that have hits. One in the journal brings all the journal's filters."""
    found = {chosen, *(section.kind for section in sections)}
    found |= JOURNAL.keys() if found & JOURNAL.keys() else set()
    return {kind: heading for kind, heading in filters().items() if kind in found}


class Search:
    def __init__(self, campaign: Campaign, query: str) -> None:
        self.campaign = campaign
        # The longest first: they rule out the most, and the database then tries no others.
        self.words = sorted(dict.fromkeys(fold(clean(query)).split()), key=len, reverse=True)
        if len(query) > MAX_QUERY or len(self.words) > MAX_WORDS:
            raise Refusal(
                f"That search is too long: the limit is {MAX_WORDS} words, or {MAX_QUERY} characters."
            )

    def sections(self, kind: str = "", after: int | None = None) -> list[Section]:
        """One kind's hits, or else a few of each kind and a page of the journal's."""
        if not self.words:
            return []
        others = [each for each in filters() if each not in JOURNAL]
        sizes = {kind: PAGE} if kind else {**dict.fromkeys(others, PREVIEW), "entries": PAGE}
        found = (
            (self._entries if each in JOURNAL else self._rows)(each, count, after if kind else None)
            for each, count in sizes.items()
        )
        return [section for section in found if section.hits]

    def _rows(self, kind: str, count: int, after: int | None) -> Section:
        heading, start = filters()[kind], after or 0
        searched = [declared for declared in declarations() if declared.search_heading == heading]
        found = [(each, pk) for each in searched for pk in each.search(self.campaign, self._matches)]
        page = found[start : start + count]
        hits = [hit for each in searched for hit in self._hits(each, [pk for of, pk in page if of is each])]
        return Section(kind, heading, hits, start + count if len(found) > start + count else None)

    def _entries(self, kind: str, count: int, after: int | None) -> Section:
        """The journal is too long to read in Python, so the database looks in each entry's folded words."""
        heading, of_this_kind = JOURNAL[kind]
        found = Entry.of(self.campaign).filter(of_this_kind, *map(self._has_word, self.words))
        found = found if after is None else found.filter(position__lt=after)
        positions = dict(found.order_by("-position").values_list("pk", "position")[: count + 1])
        ids = list(positions)[:count]
        more = positions[ids[-1]] if len(positions) > count else None
        return Section(kind, heading, self._hits(DECLARATIONS[Entry], ids), more)

    def _has_word(self, word: str) -> Q:
        """In the entry's own words, or in the name of someone it mentions, as that name is now."""
        called = [pk for pk, names in self._folded_names.items() if word in names]
        mentions = Mention.objects.filter(element__in=called, deleted=False)
        return Q(folded__contains=word) | Q(pk__in=mentions.values("entry"))

    @cached_property
    def _folded_names(self) -> dict[int, str]:
        rows = Element.of(self.campaign).values_list("pk", "name", "aliases")
        return {pk: fold("\n".join([name, *aliases])) for pk, name, aliases in rows}

    def _matches(self, *texts: str) -> bool:
        return all(map(fold("\n".join(texts)).__contains__, self.words))

    def _hits(self, declared: Declaration, ids: list[int]) -> list[Summary]:
        rows = declared.with_references(declared.stored(self.campaign)).in_bulk(ids)
        return [
            each._replace(
                title=marked(unbracketed(each.title), self.words), text=excerpt(plain(each.text), self.words)
            )
            for each in declared.summaries([rows[pk] for pk in ids if pk in rows])
        ]
