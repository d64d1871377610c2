"""What a command works with: the locked campaign, the dice, and writes that undo can take back."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any, Protocol, TypeVar

from campaigns.core import secret_text
from campaigns.core.finder import Choice
from campaigns.core.merging import merged
from campaigns.core.refusals import DiceWanted, Refusal
from campaigns.core.rules import Rules
from campaigns.core.seen import Seen
from campaigns.models import Campaign, Content, ContentT
from oracles.engines import Dice, Die, OutOfFaces, PlayerDice, RandomDice, ScriptedDice
from oracles.models import Table
from oracles.models.rolling import TableResult


class HasDice(Protocol):
    @property
    def dice(self) -> Sequence[Die]: ...


Roll = TypeVar("Roll", bound=HasDice)


@dataclass(slots=True)
class Change:
    row: Campaign | Content
    before: dict[str, Any]
    after: dict[str, Any]


class Game:
    """The state of one command: the campaign, the dice and the changes made so far."""

    def __init__(self, campaign: Campaign, dice: Dice) -> None:
        self.campaign = campaign
        self.dice = dice
        self._typed_faces = 0
        self.seen = Seen()
        self.changes: list[Change] = []
        self.added: list[Content] = []
        # A line for the player, where the journal does not show what happened.
        self.notice = ""
        # Buttons beside the notice.
        self.offers: list[Choice] = []
        # The results so far, shown when the player is asked for more real dice.
        self.so_far: list[str] = []
        # "undo" or "redo", where the command is putting recorded values back.
        self.replaying = ""
        # Whether what is being played now follows a /secret.
        self.is_secret = False
        # What the player must agree to before the command is kept.
        self.warning = ""
        # The secret rows that the player asked to reveal, and the changes that were made under /secret.
        self.revealed: list[Campaign | Content] = []
        self.meant_secret: list[Change] = []

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.campaign)

    @property
    def asks_for_dice(self) -> bool:
        return isinstance(self.dice, ScriptedDice) and self.dice.rest is None

    @property
    def faces_used(self) -> int:
        """How many of the player's own dice have been used."""
        return self.dice.used if isinstance(self.dice, ScriptedDice) else 0

    def notify(self, sentence: str) -> None:
        self.notice = f"{self.notice} {sentence}".lstrip()

    def warn(self, sentence: str) -> None:
        self.warning = f"{self.warning} {sentence}".lstrip()

    def use_faces(self, faces: Sequence[int]) -> None:
        """Use these faces, typed at the end of a line, before any other dice."""
        later: Sequence[int] = ()
        rest: Dice | None = self.dice
        if isinstance(self.dice, ScriptedDice):
            # The faces that an earlier line had to spare were not meant for this one.
            later, rest = self.dice.faces[max(self.dice.used, self._typed_faces) :], self.dice.rest
        self.dice, self._typed_faces = PlayerDice([*faces, *later], rest=rest), len(faces)

    def get(self, model: type[ContentT], row_id: int, **filters: Any) -> ContentT:
        try:
            return model.of(self.campaign).get(pk=row_id, **filters)
        except model.DoesNotExist:
            raise Refusal(f"That {model._meta.verbose_name} is no longer in this campaign.") from None

    def add(self, row: ContentT) -> ContentT:
        self._attach(row).save(force_insert=True)
        return row

    def add_all(self, rows: Sequence[ContentT]) -> list[ContentT]:
        """Add rows of one model in one query."""
        return type(rows[0])._default_manager.bulk_create(map(self._attach, rows)) if rows else []

    def change(self, row: Campaign | Content, **values: Any) -> None:
        """Set fields and save. A JSON field needs a new value, not the old one altered in place."""
        # play() saves the campaign itself, once, at the end.
        if self._record(row, values) and isinstance(row, Content):
            row.save(force_update=True)

    def change_all(self, rows: Iterable[ContentT], **values: Any) -> None:
        """Give rows of one model the same values in one query. Not for text, which `save` indexes."""
        by_revision = defaultdict(list)
        for row in [row for row in rows if self._record(row, values)]:
            by_revision[type(row), row.revision].append(row.pk)
        for (model, revision), ids in by_revision.items():
            model._default_manager.filter(pk__in=ids).update(**values, revision=revision)

    def edit(self, row: Campaign | Content, seen: str, **values: Any) -> None:
        """Change a row from a form that showed the values with the fingerprint `seen`."""
        values = merged(seen, row.form_values, **values)
        if values.get("secret") is False:
            self.revealed.append(row)
        self.change(row, **values)

    def set_state(self, values: Mapping[str, int]) -> None:
        self.change(self.campaign, state={**self.campaign.state, **values})

    def remove(self, row: Content) -> None:
        self.change(row, deleted=True)

    def roll(self, purpose: str, roll: Callable[[Dice], Roll]) -> Roll:
        """Roll with this game's dice. Where those are the player's and run out, ask for the missing ones."""
        first = self.faces_used
        try:
            return roll(self.dice)
        except OutOfFaces:
            assert isinstance(self.dice, ScriptedDice)
            given = self.dice.faces[first:]
            raise DiceWanted(purpose, _missing_dice(roll, given), given, self.so_far) from None
        except ValueError as error:
            raise Refusal(str(error)) from error

    def roll_table(self, table: Table, modifier: int = 0, purpose: str = "") -> TableResult:
        table = self.rules.prepared(table)
        return self.roll(
            purpose or table.name, lambda dice: table.roll(dice, self.rules.find_table, modifier)
        )

    def changed(self, model: type[ContentT], *fields: str) -> list[ContentT]:
        """The rows of a model that this command touched; with `fields`, only where one of those changed."""
        rows = {
            change.row.pk: change.row
            for change in self.changes
            if isinstance(change.row, model) and (not fields or change.after.keys() & set(fields))
        }
        return list(rows.values())

    def _attach(self, row: ContentT) -> ContentT:
        row.campaign, row.revision = self.campaign, self.campaign.revision
        row.sign(self.campaign.seat_number)
        if row.main_field:
            vars(row).update(secret_text.hiding_row(row, getattr(row, row.main_field)))
        self.campaign.changed_in.setdefault(row._meta.model_name, 0)  # for `Campaign.has_used`
        self.added.append(row)
        self.changes.append(Change(row, {"deleted": True}, {"deleted": False}))
        return row

    def _record(self, row: Campaign | Content, values: dict[str, Any]) -> bool:
        if not self.replaying and row.main_field in values:
            values = values | secret_text.hiding_row(row, values[row.main_field])
        columns = [getattr(row._meta.get_field(name), "attname", name) for name in values]
        before = {column: getattr(row, column) for column in columns}
        for name, value in values.items():
            setattr(row, name, value)
        after = {column: getattr(row, column) for column in columns if getattr(row, column) != before[column]}
        if after:
            # A deleted row keeps its revision, so that rows deleted together are restored together.
            if "deleted" in after or not row.deleted:
                row.revision = self.campaign.revision
            self.changes.append(Change(row, {column: before[column] for column in after}, after))
        return bool(after)


class _ExtremeDice:
    """Rolls top or bottom faces, to trigger explosions and rerolls; then random ones, so that it ends."""

    def __init__(self, top: bool) -> None:
        self.top, self.left, self.rest = top, 20, RandomDice(0)

    def roll(self, sides: int, lowest: int = 1) -> int:
        self.left -= 1
        return self.rest.roll(sides, lowest) if self.left < 0 else lowest + (sides - 1) * self.top


def _missing_dice(roll: Callable[[Dice], HasDice], given: Sequence[int]) -> Sequence[Die]:
    """The dice to ask for next. A face can change which dice follow, so only those that all trials share."""
    sources: list[Dice] = [*map(RandomDice, range(12)), _ExtremeDice(top=True), _ExtremeDice(top=False)]
    try:
        trials = [roll(PlayerDice(given, rest=source)).dice[len(given) :] for source in sources]
    except ValueError as error:
        raise Refusal(str(error)) from error
    agreed = takewhile(lambda dice: len({die.name for die in dice}) == 1, zip(*trials, strict=False))
    return [dice[0] for dice in agreed]
