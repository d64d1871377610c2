"""Fields as text, one a line, in which templates are written and edited.

    # Body
    ST: 10 | dice 9+d3 | rolls
    Hits | meter | formula ST

A line starts like a typed stat. Each option after it is a kind, or a column's name and its value.
"""

import re
from typing import Any

from pydantic import ValidationError

from campaigns.core.choosing import name_key
from campaigns.core.refusals import Refusal, suggestion
from campaigns.models.sheet import MAX_FIELDS
from campaigns.sheets.drafts import STAT, DraftField, read_stat
from campaigns.sheets.sheet import Kind
from campaigns.text import MAX_NAME

_COLUMNS = {name.replace("_", " "): name for name in DraftField.model_fields if name != "kind"}
_OPTION = re.compile(rf"(not )?({'|'.join(_COLUMNS)})\b:? ?(.*)", re.IGNORECASE)
# Without a space before it, a bar is a link's: [[Corin|the ferryman]].
_BAR = re.compile(r"\s\|")
_ESCAPES = {"\\": "\\s", "|": "\\|", "\n": "\\n"}
_UNESCAPES = {escape: plain for plain, escape in _ESCAPES.items()}


def read(text: str) -> list[DraftField]:
    drafts: dict[str, DraftField] = {}
    group = ""
    for number, line in enumerate(map(str.strip, text.split("\n")), start=1):
        try:
            if line.startswith("#"):
                group = _unescaped(line[1:].strip())
            elif (
                line
                and drafts.setdefault(name_key((draft := _read_line(line, group)).name), draft) is not draft
            ):
                raise Refusal(f"“{draft.name}” is here twice.")
        except Refusal as fault:
            raise Refusal(f"Line {number}: {fault}") from None
        except ValidationError as invalid:
            error = invalid.errors()[0]
            raise Refusal(f"Line {number}: its {error['loc'][0]} is not valid. {error['msg']}.") from None
        if len(drafts) > MAX_FIELDS:
            raise Refusal(f"A sheet can have {MAX_FIELDS} fields at most.")
    return list(drafts.values())


def _read_line(line: str, group: str) -> DraftField:
    head, *options = map(str.strip, _BAR.split(line, maxsplit=2 * len(_COLUMNS)))
    values = dict(_read_head(head)) | {"group": group}
    for option in filter(None, options):
        values |= _read_option(option)
    return DraftField(**values)


def _read_head(head: str) -> DraftField:
    """A name alone is an empty text, until an option gives its kind."""
    if len(head) > MAX_NAME or STAT.fullmatch(head):
        return DraftField.read(*read_stat(head))
    return DraftField(name=head, kind=Kind.TEXT)


def _read_option(option: str) -> dict[str, Any]:
    if option.lower() in Kind.values:
        return {"kind": option.lower()}
    if not (match := _OPTION.fullmatch(option)):
        hint = suggestion(option.split()[0], [*Kind.values, *_COLUMNS])
        raise Refusal(f"“{option[:40]}” is neither a kind of field nor an option.{hint}")
    column = _COLUMNS[match[2].lower()]
    is_switch = DraftField.model_fields[column].annotation is bool
    default = DraftField.model_fields[column].default
    return {column: default if match[1] else is_switch or _unescaped(match[3])}


def _unescaped(text: str) -> str:
    return re.sub(r"\\[s|n]", lambda found: _UNESCAPES[found[0]], text)


def _escaped(value: object) -> str:
    return "".join(_ESCAPES.get(character, character) for character in str(value))


def write(drafts: list[DraftField]) -> str:
    lines: list[str] = []
    group = ""
    for draft in drafts:
        if draft.group != group:
            lines += [""] * bool(lines) + [f"# {_escaped(group := draft.group)}".strip()]
        lines.append(_write_line(draft))
    return "\n".join(lines)


def _write_line(draft: DraftField) -> str:
    """The options are whatever the start of the line would not give by itself."""
    head = _head(draft)
    implied = _read_head(head).but(group=draft.group)
    options = [str(draft.kind)] * (draft.kind != implied.kind)
    for word, column in _COLUMNS.items():
        if (value := getattr(draft, column)) != getattr(implied, column):
            is_default = value == DraftField.model_fields[column].default
            options.append(
                f"not {word}" if is_default else word if value is True else f"{word} {_escaped(value)}"
            )
    return " | ".join([head, *options])


def _head(draft: DraftField) -> str:
    name = " ".join(re.sub(r"[#:=|\\\[\]]", " ", draft.name).split())[:60] or "Field"
    value = f"={draft.formula}" if draft.kind == Kind.FORMULA else draft.row().shown
    has_value = draft.value is not None or draft.kind in (Kind.FORMULA, Kind.ROLL, Kind.TEXT)
    if has_value and draft.kind != Kind.CONDITION and re.fullmatch(r"[^|\\\n\[\]]{1,130}", value):
        return f"{name}: {value}"
    return f"{name}:" if STAT.fullmatch(name) else name
