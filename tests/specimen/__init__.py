"""A small installation with a row of every kind in it, and a way to tell whether two are the same."""

import hashlib
import json
from pathlib import Path
from uuid import uuid4

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group

from campaigns.accounts.models import ApiToken, Identity, OneTimeLink, User
from campaigns.exchange.models import Import
from campaigns.library.models import Download
from campaigns.models import Receipt
from oracles.models import Oracle, Table, Upload
from tests.fixtures import Player
from tests.servers import PASSWORD
from tests.specimen import lamp_road, rows, salt_road

# No backup holds these.
PASSING = ("sessions.", "axes.", "oracles.upload", "campaigns.receipt")


def populate():
    """One campaign with every kind of content, made quickly. Returns it."""
    campaign = salt_road.play(*_set_up_house())
    player = Player(campaign)
    rows.add_rows(campaign, player.element("Corin"), player.entries[-2])
    return campaign


def populate_for_release():
    """Two campaigns as play leaves them, and a row of every model. Returns both."""
    alice, bob = _set_up_house()
    campaigns = salt_road.play(alice, bob), lamp_road.play(alice, bob)
    _leave_traces(alice)
    return campaigns


def _set_up_house():
    alice = User.objects.create_superuser("alice", password=PASSWORD, display_name="Alice Ü")
    bob = User.objects.create_user("bob", password=PASSWORD)
    bob.groups.add(Group.objects.get(name="Table keepers"))
    Identity.objects.create(user=bob, issuer="https://auth.example.org", subject="7f3a", name="bob")
    ApiToken.issue(alice, "A bot")
    OneTimeLink.issue(OneTimeLink.Purpose.INVITATION)
    Oracle.objects.create(name="House chart", engine="fate-chart")
    Table.objects.filter(key="npc-name").update(description="Edited by the house.")
    return alice, bob


def _leave_traces(alice):
    """What forms, uploads, imports and downloads leave behind them."""
    Receipt.objects.create(key=uuid4(), digest="0" * 64, location="/")
    Upload.objects.create(user=alice, batch=uuid4(), filename="winds.txt", content=b"North")
    Import.objects.create(owner=alice, filename="notes.txt", state="failed", problem="It is no campaign.")
    Download.objects.create(key="cairn", problem="The mirror did not answer.")


def contents():
    """Every lasting row as the ORM reads it, and each picture's hash, as JSON."""
    found = {
        model._meta.label_lower: list(model._base_manager.order_by("pk").values())
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.label_lower.startswith(PASSING)
    }
    media = Path(settings.MEDIA_ROOT)
    files = {
        str(path.relative_to(media)): hashlib.sha256(path.read_bytes()).hexdigest()
        for path in media.rglob("*")
        if path.is_file()
    }
    return json.dumps(found | {"files": files}, default=str, sort_keys=True)
