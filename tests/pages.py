"""Reading pages, and posting to the play route as the browser does."""

from bs4 import BeautifulSoup
from django.urls import URLResolver, get_resolver


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(node):
    return " ".join(node.get_text(" ").split())


def post(client, campaign, **data):
    return client.post(f"/campaigns/{campaign.pk}/play/", data, headers={"HX-Request": "true"})


def routes(patterns=None, prefix="/"):
    """Every path in the URL map, with its pattern."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern), pattern
