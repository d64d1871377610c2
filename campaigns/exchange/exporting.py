"""Exports a campaign. The page, the command and the API all call `export`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from django.http import FileResponse, HttpRequest, HttpResponseBase
from django.utils.text import slugify

from campaigns.accounts.models import User
from campaigns.core import access, usage
from campaigns.core.refusals import Refusal
from campaigns.exchange import own_packages, own_sets
from campaigns.exchange.books import epub, html, lonelog, markdown, obsidian
from campaigns.exchange.books.book import Book
from campaigns.exchange.native import writing
from campaigns.exchange.parsed_file import SHELVES
from campaigns.exchange.progress import Progress, no_progress
from campaigns.exchange.zipping import streamed_zip
from campaigns.generators import files as generator_files
from campaigns.generators.models import Generator
from campaigns.models import Campaign, Level
from campaigns.scenes.models import Adventure
from campaigns.sharing.visibility import Visibility
from campaigns.sheets import files as template_files
from campaigns.sheets.models import SheetTemplate
from campaigns.skirmish.models import ReactionSet
from config import heavy
from oracles.formats import native as table_files

# In stored bytes: about 3,000 entries.
SMALL = 2 * 2**20


class Format(NamedTuple):
    label: str
    purpose: str
    extension: str
    media_type: str
    write: Callable[[Book], Iterator[bytes]]

    @property
    def is_zip(self) -> bool:
        return self.media_type.endswith("zip")


def _write_json(book: Book) -> Iterator[bytes]:
    return writing.write(book.visibility, book.progress)


_HTML, _MD = "text/html; charset=utf-8", "text/markdown; charset=utf-8"
BOOKS = {
    "html": Format("Web page", "One file, set like a book, to read or print.", "html", _HTML, html.write),
    "epub": Format("EPUB", "A book for an e-reader.", "epub", "application/epub+zip", epub.write),
    "markdown": Format("Markdown", "One file, for a forum or a blog.", "md", _MD, markdown.write),
    "obsidian": Format(
        "Obsidian vault",
        "A zip of linked notes. Your own notes need “Everything”.",
        "obsidian.zip",
        "application/zip",
        obsidian.write,
    ),
    "lonelog": Format("Lonelog", "The shared notation for solo play.", "lonelog.md", _MD, lonelog.write),
}
FORMATS = BOOKS | {"json": Format("Lonefire JSON", "", "lonefire.json", "application/json", _write_json)}


@dataclass(frozen=True, slots=True)
class Download:
    filename: str
    media_type: str
    chunks: Iterator[bytes]  # lazy

    def response(self) -> FileResponse:
        """Written whole before it is sent, so that a slow download holds no thread and no snapshot."""
        file = SpooledTemporaryFile(2**20)  # noqa: SIM115 (the response closes it)
        for chunk in self.chunks:
            file.write(chunk)
        file.seek(0)
        options = {"content_type": self.media_type, "headers": {"Cache-Control": "private, no-store"}}
        return FileResponse(file, as_attachment=True, filename=self.filename, **options)


def respond(
    request: HttpRequest, whole: User | Campaign, download: Callable[[], Download]
) -> HttpResponseBase:
    """A large export has no limit of memory: it goes in batches, and a player must get their work out."""
    if heavy.is_large(usage.measure(whole), SMALL):
        return heavy.respond(request, limit_memory=False)
    return download().response()


def export(
    campaign: Campaign,
    format: str,
    level: str = Level.EVERYTHING,
    secrets: bool = True,
    adventure: int | None = None,  # counted from 1
    progress: Progress = no_progress,
) -> Download:
    """An unknown format, level or adventure is refused before any chunk is made."""
    if format not in FORMATS:
        raise Refusal(f"There is no format “{format[:40]}”. Choose from: {', '.join(FORMATS)}.")
    if level not in Level.values:
        raise Refusal(f"There is no level “{level[:40]}”. Choose from: {', '.join(Level.values)}.")
    ids = dict(enumerate(Adventure.of(campaign).values_list("pk", flat=True), start=1))
    if adventure is not None and adventure not in ids:
        raise Refusal(f"There is no adventure {adventure}: this campaign has {len(ids)}.")
    visibility = Visibility(campaign, level, keeps_secrets=secrets, adventure_id=ids.get(adventure or 0))
    name = _slug(visibility.front["title"]) + (f"-adventure-{adventure}" if adventure else "")
    chosen, book = FORMATS[format], Book(visibility, progress)
    return Download(f"{name}.{chosen.extension}", chosen.media_type, chosen.write(book))


def export_everything(user: User) -> Download:
    """A zip of a user's campaigns, tables, generators, games, sets and templates, which imports again."""
    return Download(f"lonefire-{_slug(user.username)}.zip", "application/zip", streamed_zip(_all_files(user)))


def _all_files(user: User) -> Iterator[tuple[str, Iterator[bytes]]]:
    taken: set[str] = set()

    def unique(name: str) -> str:
        found = next(each for n in count(1) if (each := name if n == 1 else f"{name}-{n}") not in taken)
        taken.add(found)
        return found

    for campaign in (access.own_campaigns(user) | access.own_campaigns(user, deleted=True)).order_by("pk"):
        shelves = [shelf for shelf in SHELVES if getattr(campaign, shelf)]
        name = unique("/".join(["campaigns", *shelves, _slug(campaign.title)]))
        yield f"{name}.lonefire.json", export(campaign, "json").chunks
    # A file each, so that none exceeds the size limit for a table file.
    for table in own_packages.tables_beside(user):
        name = unique(f"tables/{_slug(f'{table.collection} {table.name}')}")
        yield f"{name}.json", iter([table_files.write([table.as_draft()]).encode()])
    yield from own_packages.files(user)
    for row in ReactionSet.objects.filter(owner=user).order_by("pk"):
        yield f"{unique(f'reaction-sets/{_slug(row.name)}')}.json", iter([own_sets.write(row)])
    for template in SheetTemplate.objects.filter(owner=user, package=None).order_by("pk"):
        yield (
            f"{unique(f'sheet-templates/{_slug(template.name)}')}.json",
            iter([template_files.write([template])]),
        )
    for generator in Generator.objects.filter(owner=user).order_by("pk"):
        name = unique(f"generators/{_slug(generator.name)}")
        yield f"{name}.json", iter([generator_files.write([generator])])


def _slug(title: str) -> str:
    return slugify(title, allow_unicode=True)[:60] or "untitled"
