"""Generators name their tables. This finds those that name one, and keeps them doing so through a rename."""

from collections.abc import Iterator
from contextlib import contextmanager

from campaigns.generators import tables
from campaigns.generators.models import Generator
from campaigns.generators.parts import references
from oracles.folding import fold_name
from oracles.models import Package, Table
from oracles.models.rolling import spellings
from oracles.tables.references import AROUND_RENAME, name_for, with_names


def naming(table: Table) -> Iterator[tuple[Generator, list[str]]]:
    """Each with the names that it writes for the table."""
    known = {table.folded_name, table.folded_path}
    generators = Generator.objects.filter(owner=table.owner_id) if table.owner_id else Generator.objects.all()
    for generator in generators.iterator():
        written = (spelling for name, _ in references(generator.parts) for spelling in spellings(name))
        if not known.isdisjoint(map(fold_name, written)):
            found = tables.named_in(generator.parts, tables.lookup_outside(generator.owner_id))
            if names := [name for name, each in found.items() if each == table and not name.startswith("@")]:
                yield generator, names


def drawing_on(package: Package) -> list[Generator]:
    """Those of the package's owner, or of the house, that name one of its tables."""
    generators = Generator.objects.filter(owner=package.owner_id).exclude(sources={})
    return [each for each in generators if package.title in each.sources.values()]


@contextmanager
def follow_rename(stored: Table) -> Iterator[None]:
    found = list(naming(stored))
    yield
    table = Table.objects.get(pk=stored.pk)
    for generator, names in found:
        lookup = tables.lookup_outside(generator.owner_id)
        generator.parts = with_names(generator.parts, dict.fromkeys(names, name_for(table, None, lookup)))
        generator.sources = tables.library_sources(generator.parts, lookup, generator.sources)
        generator.save()


AROUND_RENAME.append(follow_rename)
