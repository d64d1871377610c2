"""Reading an element's fields as one sheet."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from campaigns.core.choosing import name_key
from campaigns.core.refusals import Refusal, suggestion
from campaigns.links import unbracketed
from campaigns.models import Element, SheetField
from campaigns.models.sheet import MAX_FIELDS, MAX_VALUE
from campaigns.scenes.stats import replace_names
from campaigns.sheets.formulas import BadFormula, UnknownName, as_term, evaluate

Kind = SheetField.Kind

# Of formulas that each name the next.
MAX_CHAIN = 20
# The columns in which a field names others of its own sheet.
NAMING = ("formula", "follow_up", "dice", "overflow", "blocked_by")


@dataclass
class Sheet:
    element: Element
    fields: list[SheetField]

    @property
    def life(self) -> SheetField | None:
        return next((field for field in self.fields if field.kind == Kind.METER), None)

    @property
    def conditions(self) -> list[SheetField]:
        """Those that are ticked."""
        return [field for field in self.fields if field.kind == Kind.CONDITION and field.value]

    @property
    def rolls(self) -> list[SheetField]:
        return [field for field in self.fields if field.kind == Kind.ROLL]

    @property
    def unrolled(self) -> list[SheetField]:
        return [field for field in self.fields if field.unrolled]

    @property
    def has_dice(self) -> bool:
        return any(field.dice for field in self.fields)

    @property
    def standing(self) -> str:
        """Its life and its conditions: "HP 9/14, Poisoned"."""
        ailments = (field for field in self.conditions if not field.text)
        return unbracketed(", ".join(field.brief for field in (self.life, *ailments) if field))

    @property
    def tired(self) -> list[SheetField]:
        """The meters that a rest would raise."""
        resting = (field for field in self.fields if field.rests and not self.number(field.blocked_by))
        return [field for field in resting if field.maximum is not None and field.value < field.maximum]

    @property
    def groups(self) -> dict[str, list[SheetField]]:
        """In the order of their first fields."""
        groups: dict[str, list[SheetField]] = {}
        for field in self.fields:
            groups.setdefault(field.group, []).append(field)
        return groups

    def find(self, name: str) -> SheetField | None:
        wanted = name_key(name)
        return next((field for field in self.fields if name_key(field.name) == wanted), None)

    def keyed(self, key: str) -> SheetField | None:
        return next((field for field in self.fields if field.key == key), None)

    def number(self, name: str, default: int | None = None) -> int | None:
        field = self.find(name)
        return field.value if field and field.has_number else default

    def naming(self, field: SheetField) -> list[SheetField]:
        """The fields whose formula or dice name this one."""
        return [each for each in self.fields if each is not field and _names(each, field)]

    def is_secret(self, field: SheetField) -> bool:
        """Whether rolling it would show something secret."""
        return field.secret or any(_names(field, each) for each in self.fields if each.secret)

    def free_name(self, name: str, suffix: str) -> str:
        """Such as "DX (Marra)"."""
        names = (f"{name[:140]} ({suffix[:50]}{f' {number}' * (number > 1)})" for number in count(1))
        return next(each for each in names if not self.find(each))

    def refuse_namesake(self, name: str) -> None:
        if namesake := self.find(name):
            raise Refusal(f"{self.element} has a {namesake.noun} called “{namesake}” already.")

    def check_length(self) -> None:
        if len(self.fields) > MAX_FIELDS:
            raise Refusal(f"A sheet can have {MAX_FIELDS} fields at most. Delete one first.")

    def fill_in(self, text: str) -> str:
        """Put numbers in place of the names of fields: "d20+STR" gives "d20+2"."""
        return _Calculation(self).fill_in(text)

    def worked_out(self) -> list[tuple[SheetField, int]]:
        """What each formula comes to. Refuses a faulty one."""
        calculation = _Calculation(self)
        return [(field, calculation.result(field)) for field in self.fields if field.is_worked_out]


def _names(field: SheetField, other: SheetField) -> bool:
    text = " ".join(getattr(field, column) for column in NAMING)
    return replace_names(text, [str(other)], lambda name: "") != text


def sheets_of(elements: Iterable[Element]) -> dict[int, Sheet]:
    """Each element's sheet by the element's id, in one query."""
    sheets = {element.pk: Sheet(element, []) for element in elements}
    for field in SheetField.objects.filter(element__in=sheets, deleted=False) if sheets else ():
        field.element = sheets[field.element_id].element
        sheets[field.element_id].fields.append(field)
    return sheets


def sheet_of(element: Element) -> Sheet:
    return sheets_of([element])[element.pk]


class _Calculation:
    """Works out each formula once. A group's name stands for the number of its ticked conditions."""

    def __init__(self, sheet: Sheet) -> None:
        groups = {unbracketed(name).lower(): fields for name, fields in sheet.groups.items() if name}
        self.named = {
            name: [f for f in fields if f.kind == Kind.CONDITION] for name, fields in groups.items()
        }
        self.named |= {str(field).lower(): [field] for field in sheet.fields if field.has_number}
        self.results: dict[str, int] = {}
        self.chain: list[str] = []

    def fill_in(self, text: str) -> str:
        def term(name: str) -> str:
            fields = self.named.get(name.lower())
            return name if fields is None else as_term(sum(map(self.value, fields)))

        return replace_names(text, [name for name in self.named if name in text.lower()], term)

    def value(self, field: SheetField) -> int:
        if not field.is_worked_out:
            return field.value
        return min(field.value, self.result(field)) if field.kind == Kind.METER else self.result(field)

    def result(self, field: SheetField) -> int:
        name = str(field)
        if name in self.chain:
            loop = " → ".join([*self.chain[self.chain.index(name) :], name])
            raise Refusal(f"“{name}” cannot be worked out from itself: {loop}.")
        if len(self.chain) >= MAX_CHAIN:
            raise Refusal(f"“{self.chain[0]}” goes through more than {MAX_CHAIN} other formulas.")
        if name not in self.results:
            self.chain.append(name)
            self.results[name] = self._evaluate(field)
            self.chain.pop()
        return self.results[name]

    def _evaluate(self, field: SheetField) -> int:
        try:
            result = evaluate(self.fill_in(field.formula))
        except BadFormula as fault:
            hint = suggestion(fault.name, self.named) if isinstance(fault, UnknownName) else ""
            raise Refusal(f"The formula of “{field}”, {field.formula}, {fault}.{hint}") from None
        if abs(result) > MAX_VALUE:
            raise Refusal(f"“{field}” would be too large: the limit is {MAX_VALUE:,}.")
        return result
