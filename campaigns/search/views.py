from campaigns.core.http import Context, Request, campaign_page, number_in
from campaigns.core.refusals import Refusal
from campaigns.core.rules import Rules
from campaigns.models import Campaign
from campaigns.search import matching
from campaigns.search.query import MAX_QUERY, Search, filters, useful_filters
from campaigns.search.similar_questions import earlier_answer
from campaigns.text import clean, one_line


@campaign_page("search/search.html")
def search(request: Request, campaign: Campaign) -> Context:
    query, kind = clean(request.GET.get("q", "")), request.GET.get("kind", "")
    kind = kind if kind in filters() else ""
    context: Context = {"query": query, "kind": kind}
    try:
        context["sections"] = Search(campaign, query).sections(kind, number_in(request.GET, "after"))
        context["kinds"] = useful_filters(context["sections"], kind)
    except Refusal as refusal:
        context["refusal"] = refusal
    return context


@campaign_page("search/finder.html")
def finder(request: Request, campaign: Campaign) -> Context:
    query = one_line(request.GET.get("q", "")[:MAX_QUERY])
    return {"query": query, "groups": matching.find(Rules(campaign), query)}


@campaign_page("search/asked_before.html")
def asked_before(request: Request, campaign: Campaign) -> Context:
    """The composer fetches this in the background, so it never delays a question."""
    until = number_in(request.GET, "until")
    typed = clean(request.GET.get("typed", ""))
    return {"entry": earlier_answer(campaign, typed, campaign.last_position if until is None else until)}
