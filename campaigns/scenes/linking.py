"""What follows from the [[names]] that a command wrote: new elements, and the entries' mentions."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from campaigns.core import secret_text
from campaigns.core.content import DECLARATIONS
from campaigns.core.game import Change, Game
from campaigns.core.refusals import Refusal
from campaigns.links import NameLink, link_name, name_links
from campaigns.memory.models import Note
from campaigns.models import Campaign, Content, Element
from campaigns.scenes import kinds, names
from campaigns.scenes.models import Entry, Mention, Scene
from campaigns.scenes.names import mention_key
from campaigns.scenes.plain_names import has_name
from oracles.folding import fold

MAX_NAMES = 200


def link_names(game: Game) -> None:
    linker = _Linker(game)
    for row, before, after in _written_outside_entries(game):
        # Only new links, so that editing a text does not bring back a name that was deleted.
        linker.add_unknown(after, skipping=_links(before), secret=row.is_secret, within=row)
    entries = [row for row in game.added if isinstance(row, Entry)]
    entries += game.changed(Entry, *Entry.TEXT_FIELDS)
    entries += [change.row for change in game.changes if isinstance(change.row, Entry) and _relinks(change)]
    if scenes := game.changed(Scene, *Scene.TEXT_FIELDS):
        headings = Entry.of(game.campaign).filter(scene__in=scenes, kind__in=kinds.HEADINGS)
        entries += headings.select_related("scene")
    for entry in dict.fromkeys(entries):
        linker.mention(entry)


def _relinks(change: Change) -> bool:
    """Whether an entry's facts changed, other than by more parts that link nobody."""
    before, after = (values.get("facts", {}).get("parts", []) for values in (change.before, change.after))
    return after[: len(before)] != before or "[[" in str(after[len(before) :])


def _written_outside_entries(game: Game) -> Iterator[tuple[Campaign | Content, str, str]]:
    # One row may be changed through several instances, so each text's last value is kept too.
    texts: dict[tuple[Campaign | Content, str], tuple[str, str]] = {}
    added = set(game.added)
    for change in game.changes:
        row, is_new = change.row, change.row in added
        for field in () if isinstance(row, Entry) else DECLARATIONS[type(row)].written:
            if is_new or field in change.after:
                before, _ = texts.get((row, field), (change.before.get(field, ""), ""))
                texts[row, field] = before, getattr(row, field)
    return ((row, *pair) for (row, _), pair in texts.items() if "[[" in pair[1] and not row.deleted)


def _links(text: str) -> dict[str, NameLink]:
    """Each name's first spelling, with the kind that it gives."""
    links: dict[str, NameLink] = {}
    for link in name_links(secret_text.marked_in_front(text)):
        links.setdefault(mention_key(link), link)
    return links


class _Linker:
    """Reads the campaign's names once, and only if a link needs them."""

    def __init__(self, game: Game) -> None:
        self.game, self.added = game, set(game.added)

    @cached_property
    def known(self) -> dict[str, Element]:
        return names.known_names(self.game.campaign)

    @cached_property
    def once_secret(self) -> set[str]:
        """A link to a deleted or renamed secret name must not create a public element."""
        secrets = list(Element.objects.filter(campaign=self.game.campaign, secret=True).defer("notes"))
        current = (name for element in secrets for name in names.all_names(element))
        former = (name for name, _ in names.former_names(self.game.campaign, secrets))
        return set(map(fold, (*current, *former)))

    def add_unknown(self, text: str, *, skipping: Iterable[str], secret: bool, within: object = None) -> None:
        links, skipped = _links(text), set(skipping)
        if len(links) > MAX_NAMES and links.keys() - skipped:
            raise Refusal(f"One text can link {MAX_NAMES} different names at most.")
        in_the_open = {} if secret else _links(secret_text.public(text))
        unknown = {
            key: link
            for key, link in links.items()
            if key not in skipped and fold(link.name) not in self.known
        }
        if dice := next(filter(names.is_dice, unknown.values()), None):
            self.game.notice = self.game.notice or (
                f"“{dice.name}” is dice, so it makes no name. "
                f"In narration, {{{{{dice.name}}}}} is rolled as you send it."
            )
        if pages := self._pages_among(unknown, but=within):
            unknown = {key: link for key, link in unknown.items() if link not in pages}
            self.game.notice = self.game.notice or (
                f"“{pages[0].name}” is a page of notes, and only names can be linked. "
                f"For a name as well, start the link with “character:” or “place:”."
            )
        new = {
            link: Element(
                kind=link.kind or Element.Kind.CHARACTER,
                name=link.name,
                secret=key not in in_the_open or fold(link.name) in self.once_secret,
            )
            for key, link in unknown.items()
            if not names.is_dice(link)
        }
        for link, element in zip(new, self.game.add_all(list(new.values())), strict=True):
            self.known[fold(link.name)] = element
            if not (self.game.notice or link.kind):
                joins = "joins the cast as a secret" if element.secret else "joins the cast"
                self.game.notice = f"“{element}” {joins}. If it is a place or a thread, edit its card."

    def _pages_among(self, links: dict[str, NameLink], *, but: object) -> list[NameLink]:
        """A link to "House rules" is not meant to make a character, unless that page itself holds it."""
        plain = [link for link in links.values() if not link.kind]
        notes = Note.of(self.game.campaign).only("title") if plain else ()
        titles = {fold(note.title) for note in notes if note != but}
        return [link for link in plain if fold(link.name) in titles]

    def mention(self, entry: Entry) -> None:
        """A link in a roll's result makes no element: the player did not write it."""
        results = "\n".join(names.result_texts(entry))
        links = _links(f"{names.written_in(entry)}\n{results}")
        earlier, kept = ({}, set()) if entry in self.added else self._unlink(entry, links, results)
        for text in (entry.text, entry.interpretation):
            if "[[" in text:
                self.add_unknown(text, skipping=[*earlier, *kept], secret=entry.is_secret)
        found = {key: earlier.get(key) or self.known.get(fold(link.name)) for key, link in links.items()}
        self.game.add_all(
            [Mention(entry=entry, key=key, element=e) for key, e in found.items() if e and key not in kept]
        )

    def _unlink(
        self, entry: Entry, links: dict[str, NameLink], results: str
    ) -> tuple[dict[str, Element], set[str]]:
        """Delete the mentions that an edit removed.

        Returns what each key has meant in this entry, since an earlier version may use an old name, and
        the keys that are still linked.
        """
        mentions = entry.mentions.exclude(key__startswith="part:").select_related("element").order_by("id")
        live = [mention for mention in mentions if not mention.deleted]
        here = {f"name:{name}": element for name, element in names.by_name(m.element for m in live).items()}
        earlier = {mention.key: mention.element for mention in mentions} | here
        for key, element in list(earlier.items()):
            # The form showed the new name, so the old one beside it means whoever has it now.
            if key in links and key not in here and f"name:{fold(link_name(element.name))}" in links:
                earlier[key] = self.known.get(fold(links[key].name), element)
        words, kept = f"{names.written_in(entry)}\n{results}", set()
        for mention in live:
            kind, _, name = mention.key.partition(":")
            is_linked = mention.key in links and earlier[mention.key] == mention.element
            if is_linked or (kind == "plain" and has_name(words, name)):
                kept.add(mention.key)
        self.game.change_all([mention for mention in live if mention.key not in kept], deleted=True)
        return {key: element for key, element in earlier.items() if not element.deleted}, kept


def hide_names_made_in_secret(game: Game) -> None:
    """An element that was created only in secret entries starts secret, and so do its links."""
    added = {row for row in game.added if isinstance(row, Element) and not row.secret}
    mentions = [row for row in game.added if added and isinstance(row, Mention) and row.element in added]
    in_the_open = {mention.element for mention in mentions if not mention.entry.is_secret}
    if hidden := list({mention.element for mention in mentions} - in_the_open):
        game.change_all(hidden, secret=True)
        game.notice = game.notice or f"“{hidden[0]}” is secret until you reveal it, under Edit on its card."
