"""The sheet templates that ship with Lonefire."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from campaigns.sheets import notation
from campaigns.sheets.models import SheetTemplate, stored_form
from oracles.built_ins import SHIPPED


@cache
def shipped_templates() -> dict[str, dict[str, Any]]:
    file = tomllib.loads((Path(__file__).parent / "data/templates.toml").read_text(encoding="utf-8"))
    return {
        key: SheetTemplate(**each | {"fields": stored_form(notation.read(each["fields"]))}).as_draft()
        for key, each in file.items()
    }


SHIPPED[SheetTemplate] = shipped_templates
