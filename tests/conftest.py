"""The fixed cast: Alice owns things, Bob is her friend, and Charlie is a stranger who must be refused."""

import os
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from django.test import Client

from tests.servers import PASSWORD, Server, scratch_postgres

pytest_plugins = ["tests.suite"]
if Path(__file__).with_name("fixtures.py").exists():
    pytest_plugins.append("tests.fixtures")


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture(autouse=True)
def _nothing_left_over():
    cache.clear()
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)


@pytest.fixture
def alice(django_user_model):
    return django_user_model.objects.create_user("alice", password=PASSWORD)


@pytest.fixture
def bob(django_user_model):
    return django_user_model.objects.create_user("bob", password=PASSWORD)


@pytest.fixture
def charlie(django_user_model):
    return django_user_model.objects.create_user("charlie", password=PASSWORD)


@pytest.fixture
def as_alice(alice):
    return signed_in(alice)


@pytest.fixture
def as_bob(bob):
    return signed_in(bob)


@pytest.fixture
def as_charlie(charlie):
    return signed_in(charlie)


@pytest.fixture
def server(tmp_path):
    """A real server, not yet started, with an empty database of the kind that the tests are running on."""
    postgres = os.environ.get("DATABASE_URL")
    with scratch_postgres(postgres) if postgres else nullcontext("") as database_url:
        server = Server(tmp_path, database_url)
        yield server
        server.close()
