"""Templates and saved foes as a JSON file."""

from collections.abc import Iterable
from typing import Annotated, Any

from django.http import HttpResponse
from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from campaigns.core import record_files
from campaigns.core.record_files import Record
from campaigns.core.refusals import Refusal
from campaigns.models.sheet import MAX_FIELDS
from campaigns.sheets.checking import check
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.models import SheetTemplate, stored_form
from campaigns.text import MAX_NAME, clean, one_line
from oracles.formats import TooLarge
from oracles.formats.values import as_dict, as_list

FORMAT = "lonefire-sheet-templates"
MAX_FIELDS_IN_FILE = 5000


def _cleaned(tidy: Any) -> BeforeValidator:
    return BeforeValidator(lambda value: tidy(value) if isinstance(value, str) else value)


class _Template(BaseModel, extra="forbid"):
    name: Annotated[str, Field(min_length=1, max_length=MAX_NAME), _cleaned(one_line)]
    use: SheetTemplate.Use = SheetTemplate.Use.CHARACTER
    description: Annotated[str, Field(max_length=2000), _cleaned(clean)] = ""
    credit: Annotated[str, Field(max_length=500), _cleaned(one_line)] = ""
    fields: Annotated[list[DraftField], Field(min_length=1, max_length=MAX_FIELDS)]


def write(templates: Iterable[SheetTemplate]) -> bytes:
    # Through the drafts, since Postgres does not keep the order of keys.
    records = [each.as_draft() | {"fields": stored_form(each.drafts)} for each in templates]
    return record_files.write(FORMAT, "templates", records)


def download(templates: list[SheetTemplate]) -> HttpResponse:
    return record_files.download(write(templates), [each.name for each in templates], "templates", "sheet")


def read(document: dict[str, Any]) -> list[Record]:
    templates = record_files.listed(document, FORMAT, "templates", "sheet templates")
    if sum(len(as_list(as_dict(each).get("fields"))) for each in templates) > MAX_FIELDS_IN_FILE:
        raise TooLarge(f"The file has too many fields: the limit is {MAX_FIELDS_IN_FILE:,}.")
    return list(record_files.each_checked(templates, checked, "Template"))


def checked(record: Any) -> Record:
    """A template's columns. Raises `ValueError` where they would not make a sheet."""
    try:
        template = _Template.model_validate(record)
        check(template.fields)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = " ".join(
            str(step + 1) if isinstance(step, int) else f"“{step[:40]}”" for step in error["loc"]
        )
        raise ValueError(f"{f'In {place}: ' if place else ''}{error['msg']}.") from None
    except Refusal as fault:
        raise ValueError(str(fault)) from None
    return template.model_dump(mode="json") | {"fields": stored_form(template.fields)}
