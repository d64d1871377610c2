"""Listing, searching, rolling and exporting tables."""

from collections.abc import Iterable

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from campaigns.core import access, quotas
from campaigns.core.http import Context, Request, campaign_page, number_in, page_with_form, posted
from campaigns.core.rules import Rules
from campaigns.models import Campaign
from campaigns.tables import library
from campaigns.text import one_line
from config import heavy
from config.merging import fingerprint
from oracles.built_ins import is_edited
from oracles.engines import RandomDice
from oracles.formats import WRITERS
from oracles.models import Package, Table
from oracles.tables.checking import missing_references
from oracles.tables.exporting import download
from oracles.tables.forms import RollForm
from oracles.tables.listing import listing
from oracles.tables.references import namesake_note
from oracles.tables.sizes import are_large

TABLES_PER_PAGE = 50
TABLES_PER_CAMPAIGN_PAGE = 12
TABLES_IN_DIALOG = 40
ROWS_PER_PAGE = 250


def filtered_tables(request: Request) -> QuerySet[Table]:
    """The user's visible tables, filtered by `whose`, `package` and `collection` in the query."""
    tables = access.visible_tables(request.user)
    if request.GET.get("whose") in ("mine", "house"):
        tables = tables.filter(owner__isnull=request.GET["whose"] == "house")
    if package_id := number_in(request.GET, "package"):
        tables = tables.filter(package=package_id)
    if "collection" in request.GET:
        tables = tables.filter(collection=request.GET["collection"].replace("\x00", ""))
    return tables


@require_safe
@vary_on_headers("HX-Request")
def table_list(request: Request) -> HttpResponse:
    tables, words = filtered_tables(request), one_line(request.GET.get("q", ""))
    context: Context = {"words": words, "writers": WRITERS, "in_collection": "collection" in request.GET}
    if package_id := number_in(request.GET, "package"):
        context["package"] = Package.objects.visible_to(request.user).filter(pk=package_id).first()
    if words or "collection" in request.GET:
        page = Paginator(library.search(tables, words), TABLES_PER_PAGE).get_page(request.GET.get("page"))
        context |= {"page": page, "found": library.with_matching_rows(page, words)}
        context["credits"] = [] if words else library.credits_of(page)
    else:
        context["collections"] = library.collections(tables)
    return render(request, "tables/list.html#listing" if request.htmx else "tables/list.html", context)


@page_with_form
@quotas.quota_exempt
def table(request: Request, table_id: int) -> HttpResponse:
    """A table's rows and their chances. A POST rolls it, outside any campaign."""
    table = access.own_or_house(request.user, Table, table_id)
    visible = access.visible_tables(request.user)
    form = RollForm(posted(request))
    context = {"table": table, "form": form}
    if form.is_valid():
        try:
            modifier = form.cleaned_data["modifier"] or 0
            context["result"] = table.roll(RandomDice(), visible.find, modifier)
        except ValueError as fault:
            context["fault"] = fault
    if request.htmx:
        return render(request, "tables/table.html#result", context)

    words = one_line(request.GET.get("q", ""))
    page = Paginator(table.rows.search(words), ROWS_PER_PAGE).get_page(request.GET.get("page"))
    context |= {"words": words, "page": page, "listing": listing(table, page), "writers": WRITERS}
    context |= {"namesake_note": namesake_note(table), "is_edited": table.package_id and is_edited(table)}
    return render(request, "tables/table.html", context | {"missing": missing_references(table, visible)})


@require_safe
def export_table(request: Request, table_id: int) -> HttpResponseBase:
    return _export(request, [access.own_or_house(request.user, Table, table_id)])


@require_safe
def export_tables(request: Request) -> HttpResponseBase:
    return _export(request, filtered_tables(request))


def _export(request: Request, tables: Iterable[Table]) -> HttpResponseBase:
    if are_large(tables):
        return heavy.respond(request)
    return download(list(tables), request.GET.get("format", "json"))


@campaign_page("tables/campaign.html")
def campaign_tables(request: Request, campaign: Campaign) -> Context:
    rules, words = Rules(campaign), one_line(request.GET.get("q", ""))
    found = library.search(library.as_used_in(rules, access.visible_tables(request.user)), words)
    roles = [] if campaign.guest else library.roles(rules)
    page = Paginator(found, TABLES_PER_CAMPAIGN_PAGE).get_page(request.GET.get("page"))
    return {
        "words": words,
        "page": page,
        "roles": roles,
        "seen": fingerprint({slug: bound for slug, _, _, bound in roles}),
        "choices": library.role_choices(rules, page),
        "sets": [] if campaign.guest else library.table_sets(rules),
    }


@vary_on_headers("HX-Request")
@campaign_page("tables/find.html")
def find_table(request: Request, campaign: Campaign) -> Context:
    rules, words = Rules(campaign), one_line(request.GET.get("q", ""))
    found = library.search(library.as_used_in(rules, rules.tables().whole()), words)
    page = Paginator(found, TABLES_IN_DIALOG).page(1)
    of_words = Table.objects.filter(pk__in=[table.pk for table in page]).of_words()
    return {"words": words, "page": page, "word_tables": set(of_words.values_list("pk", flat=True))}
