"""Every name in released_names.toml still resolves."""

import inspect
import re
import tomllib
from operator import attrgetter
from pathlib import Path
from uuid import uuid4

import pytest
from django.core.management import get_commands, load_command_class
from django.urls import is_valid_path

import config
from campaigns.exchange.exporting import FORMATS
from campaigns.library.catalogue import CATALOGUE
from campaigns.scenes.line import VERBS
from oracles import engines, models
from oracles.rulesets import GENRES

RELEASED = tomllib.loads(Path(__file__).with_name("released_names.toml").read_text())


def has_its_own_view(route):
    path = re.sub(r"<(.*?)>", lambda match: str(uuid4()) if match[1].startswith("uuid:") else "1", route)
    match = is_valid_path(path)
    # The API and the admin each end in a catch-all. The admin's has no name.
    return match and match.url_name != "api" and (match.url_name or match.namespace != "admin")


def test_every_released_url_still_has_a_view():
    assert [route for route in RELEASED["routes"] if not has_its_own_view(route)] == []


def test_a_catch_all_does_not_count_as_a_view():
    assert not any(map(has_its_own_view, ["/gone/", "/api/v1/gone", "/admin/oracles/table/gone/"]))


def test_the_engines_keep_their_exports_and_slugs():
    assert set(RELEASED["engine_exports"]) <= set(engines.__all__) & vars(engines).keys()
    assert set(RELEASED["engine_slugs"]) <= engines.ENGINES.keys()


def test_the_api_keeps_its_schema_names_and_operation_ids(client):
    document = client.get("/api/v1/openapi.json").json()
    operations = {
        operation["operationId"]: f"{method.upper()} {path}"
        for path, methods in document["paths"].items()
        for method, operation in methods.items()
    }

    assert set(RELEASED["api_schemas"]) <= document["components"]["schemas"].keys()
    assert RELEASED["api_operations"].items() <= operations.items()
    for schema, fields in RELEASED["api_fields"].items():
        assert set(fields) <= document["components"]["schemas"][schema]["properties"].keys()


@pytest.mark.parametrize(
    ("kind", "known"),
    [("verbs", VERBS), ("export_formats", FORMATS), ("genres", GENRES), ("library_keys", CATALOGUE)],
)
def test_a_released_key_is_still_known(kind, known):
    assert [key for key in RELEASED[kind] if key not in known] == []


def test_every_released_setting_is_still_read():
    source = "".join(path.read_text() for path in Path(config.__file__).parent.glob("*.py"))

    assert [name for name in RELEASED["settings"] if f'("{name}"' not in source] == []


@pytest.mark.parametrize(("name", "flags"), RELEASED["command_flags"].items())
def test_a_command_keeps_its_flags(name, flags, capsys):
    name, *action = name.split()
    parser = load_command_class(get_commands()[name], name).create_parser("lonefire", name)
    with pytest.raises(SystemExit):
        parser.parse_args([*action, "--help"])
    usage = capsys.readouterr().out.partition("\n\n")[0]

    assert set(flags) <= set(re.findall(r"--[\w-]+", usage))


@pytest.mark.parametrize(("name", "parameters"), RELEASED["method_parameters"].items())
def test_a_model_method_keeps_its_parameters(name, parameters):
    found = list(inspect.signature(attrgetter(name)(models)).parameters)

    assert found[: len(parameters)] == parameters
