"""Generators as a JSON file."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from django.http import HttpResponse
from pydantic import AfterValidator, BaseModel, Field, ValidationError

from campaigns.core import record_files, schema
from campaigns.core.record_files import Record
from campaigns.generators import parts
from campaigns.generators.models import MAX_PARTS_TEXT, Generator
from campaigns.text import MAX_NAME, clean, one_line
from oracles.formats import TooLarge
from oracles.rulesets import GENRES

FORMAT = "lonefire-generators"
MAX_IN_FILE = 500

_Line = Annotated[str, AfterValidator(one_line)]


class _Generator(BaseModel, extra="forbid"):
    name: Annotated[_Line, Field(min_length=1, max_length=MAX_NAME)]
    description: Annotated[_Line, Field(max_length=300)] = ""
    credit: Annotated[_Line, Field(max_length=500)] = ""
    genre: schema.one_of(["", *GENRES]) = ""  # type: ignore[valid-type]
    keep: Generator.Keep | Literal[""] = ""
    parts: Annotated[str, Field(max_length=MAX_PARTS_TEXT), AfterValidator(clean)]
    sources: Annotated[
        dict[_Line, Annotated[_Line, Field(max_length=MAX_NAME)]], Field(max_length=parts.MAX_REFERENCES)
    ] = {}


def write(generators: Iterable[Generator]) -> bytes:
    return record_files.write(FORMAT, "generators", [each.as_draft() for each in generators])


def download(generators: list[Generator]) -> HttpResponse:
    return record_files.download(write(generators), [each.name for each in generators], "all", "generators")


def read(document: dict[str, Any]) -> list[Record]:
    generators = record_files.listed(document, FORMAT, "generators", "generators")
    if len(generators) > MAX_IN_FILE:
        raise TooLarge(f"The file has too many generators: the limit is {MAX_IN_FILE}.")
    return list(record_files.each_checked(generators, checked, "Generator"))


def checked(record: Any) -> Record:
    """A generator's columns. Raises `ValueError` where they could not be rolled."""
    try:
        generator = _Generator.model_validate(record)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = f"In “{str(error['loc'][0])[:40]}”: " if error["loc"] else ""
        raise ValueError(f"{place}{error['msg']}.") from None
    parts.read(generator.parts)
    return generator.model_dump(mode="json")
