"""Untrusted JSON and YAML, as plain values. Every refusal is an `Unreadable`."""

import json
import re
from typing import Any

from .draft import TooLarge, Unreadable
from .values import as_text

_JSON_SLACK = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])', re.DOTALL)


def load_json(text: str, *, max_depth: int = 64) -> Any:
    """JSON, forgiving comments, trailing commas and raw control characters. JSON Lines give a list."""
    try:
        try:
            documents = _json_documents(text)
        except json.JSONDecodeError:
            documents = _json_documents(
                _JSON_SLACK.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
            )
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise Unreadable(
            f"The JSON is damaged at line {error.lineno}, column {error.colno}: {cause}."
        ) from error
    except RecursionError as error:
        raise _too_deep(max_depth) from error
    except ValueError as error:
        raise Unreadable("The JSON holds a number that is too long.") from error
    level = documents
    for _ in range(max_depth):
        nested = (
            each.values() if isinstance(each, dict) else each
            for each in level
            if isinstance(each, dict | list)
        )
        level = [value for values in nested for value in values if isinstance(value, dict | list)]
        if not level:
            return documents[0] if len(documents) == 1 else documents
    raise _too_deep(max_depth)


def _json_documents(text: str) -> list[Any]:
    decoder, space = json.JSONDecoder(strict=False), re.compile(r"\s*")
    documents: list[Any] = []
    position = 0
    while (gap := space.match(text, position)) and (gap.end() < len(text) or not documents):
        document, position = decoder.raw_decode(text, gap.end())
        documents.append(document)
    return documents


def load_yaml(text: str, *, max_depth: int = 64, max_values: int = 500_000) -> list[Any]:
    """The documents of a YAML file, with every scalar as text: a result that says No stays No."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for count, event in enumerate(yaml.parse(text, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > max_depth:
                raise _too_deep(max_depth)
            if count > max_values:
                raise TooLarge(f"The YAML is too large: the limit is {max_values:,} values.")
            if isinstance(event, yaml.AliasEvent):  # a few of these can stand for gigabytes
                raise Unreadable("The YAML uses aliases (*name), which are not read. Export it as JSON.")
        return list(yaml.load_all(text, loader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise Unreadable(f"The YAML is damaged{f' at line {mark.line + 1}' if mark else ''}.") from error


def load_properties(front_matter: str) -> dict[str, str] | None:
    """A note's simple properties, by names in lower case. None where the text is no mapping at all."""
    try:
        values: object = next(iter(load_yaml(front_matter)), {})
    except Unreadable:  # such as a title with an unquoted colon
        values = dict(re.findall(r"(?m)^(\w+): *(.*)$", front_matter))
    if not isinstance(values, dict):
        return None
    joined = {key: ", ".join(map(str, each)) for key, each in values.items() if isinstance(each, list)}
    simple = ((key, each) for key, each in (values | joined).items() if isinstance(each, str))
    return {as_text(key).lower(): as_text(each) for key, each in simple}


def _too_deep(max_depth: int) -> TooLarge:
    return TooLarge(f"The file is nested too deeply: the limit is {max_depth} levels.")
