"""The fixed cast: Alice owns things, Bob is her friend, and Charlie is a stranger who must be refused."""

import shutil
from dataclasses import replace

import pytest
from django.conf import settings
from django.test import Client

from campaigns.core import cache
from config.oidc import Provider
from tests.management.commands.flush import take_snapshot
from tests.provider import CLIENT_ID, CLIENT_SECRET, running_provider
from tests.servers import PASSWORD, new_server

pytest_plugins = ["tests.suite", "tests.fixtures", "tests.library_fixtures"]
pytest.register_assert_rewrite("tests.specimen.checks")


def signed_in(user):
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture(autouse=True)
def _clear_cache_and_media():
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


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock():
        take_snapshot()


@pytest.fixture(scope="session")
def prepared(tmp_path_factory):
    """An installation for `new_server` to copy: migrated, with the built-ins and the static files."""
    with new_server(tmp_path_factory.mktemp("prepared")) as server:
        server.start().stop()
        yield server


@pytest.fixture
def server(tmp_path, prepared):
    """A real server, not yet started, with no users, on the kind of database that the tests are using."""
    with new_server(tmp_path, copy_of=prepared) as server:
        yield server


@pytest.fixture
def fresh_server(tmp_path):
    """Like `server`, but with no data folder and an empty database, as before the first start."""
    with new_server(tmp_path) as server:
        yield server


@pytest.fixture(scope="session")
def real_provider(tmp_path_factory):
    with running_provider(tmp_path_factory.mktemp("provider")) as provider:
        yield provider


@pytest.fixture
def sso(real_provider, settings):
    """Switches single sign-on on. `sso(sign_up=True)` changes one of its settings."""
    real_provider.allow("http://testserver")
    settings.OIDC = Provider(real_provider.issuer, CLIENT_ID, CLIENT_SECRET, "Gatehouse")
    return lambda **changes: setattr(settings, "OIDC", replace(settings.OIDC, **changes))
