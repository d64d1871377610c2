"""Reading pages, and posting to the play route as the browser does."""

from bs4 import BeautifulSoup


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def words(node):
    return " ".join(node.get_text(" ").split())


def post(client, campaign, **data):
    return client.post(f"/campaigns/{campaign.pk}/play/", data, headers={"HX-Request": "true"})
