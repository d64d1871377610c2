"""A posted form or button, read as a command with its dice."""

from functools import cached_property
from uuid import UUID

from django.http import QueryDict
from django.utils.http import url_has_allowed_host_and_scheme

from campaigns.core.commands import Command, bind
from campaigns.core.http import number_in
from campaigns.core.refusals import Refusal
from campaigns.core.seen import Seen
from campaigns.scenes import shown_odds
from campaigns.scenes.commands.secrecy import Secretly
from campaigns.scenes.line import TypedLine, read_faces, split_secret
from oracles.engines import Dice, PlayerDice, RandomDice

# The first and last position that the tab has loaded, and the journal's last position.
WINDOW = ("window_start", "window_end", "journal_end")
# What every form sends, whatever its command.
COMMON_FIELDS = ("csrfmiddlewaretoken", "key", "account", "command", "confirmed", "next", "revision", *WINDOW)
# All that docs/stability.md lets a program send. A page's form always sends more.
PROGRAM_FIELDS = {"csrfmiddlewaretoken", "key", "line"}
# As in static/js/outbox.js.
MAX_FOLLOWED = 50


class Submission:
    def __init__(self, posted: QueryDict) -> None:
        self.data = posted.copy()
        # A button's value names its command and gives values of its own: "reroll?entry=7&part=1".
        slug, _, query = self.data.pop("do", [""])[-1].partition("?")
        for name, values in QueryDict(query).lists():
            self.data.setlist(name, values)
        self.slug = slug or self.data.get("command", "")

    @property
    def line(self) -> str:
        return self.data.get("line", "")

    @property
    def words(self) -> str:
        """What the player is rolling for."""
        return self.line or self.data.get("question", "")

    @property
    def revision(self) -> int | None:
        """The campaign's revision as the tab shows it."""
        return number_in(self.data, "revision")

    @property
    def seen(self) -> Seen:
        """What the tab showed when the player sent this, which may have waited in the outbox since."""
        written_at = number_in(self.data, "written_at")
        follows = [_uuid(key) for key in self.data.getlist("follows")[-MAX_FOLLOWED:]]
        return Seen(self.revision if written_at is None else written_at, follows)

    @property
    def confirmed(self) -> str | None:
        """The warning that the player has agreed to. None for a program, which has nobody to ask."""
        return None if self.data.keys() <= PROGRAM_FIELDS else self.data.get("confirmed", "")

    @property
    def next_page(self) -> str:
        """Where a command sent from another of the campaign's pages returns to."""
        page = self.data.get("next", "")
        return page if page.startswith("/") and url_has_allowed_host_and_scheme(page, None) else ""

    @cached_property
    def key(self) -> UUID | None:
        return _uuid(key) if (key := self.data.get("key")) else None

    def read(self) -> tuple[Command, Dice]:
        prefix = self.data.get("prefix", "")
        command = self._read_form() if self.slug else TypedLine(text=self.line, prefix=prefix)
        if self.data.get("secretly"):
            command = Secretly(played=command)
        is_question = not self.slug and (prefix or self.line.lstrip()).startswith(shown_odds.LINES)
        if (oracles := self.data.get("oracles")) and (is_question or self.slug in shown_odds.COMMANDS):
            command = shown_odds.AtShownOdds(played=command, oracles=oracles)
        keyed = [face.strip() for face in self.data.getlist("face")]
        faces = read_faces(keyed[: keyed.index("")] if "" in keyed else keyed)
        # With "My dice" on, a missing face is asked for. Otherwise the app rolls it.
        asks = self.data.get("own_dice") and not self.data.get("roll_rest")
        return command, PlayerDice(faces, rest=None if asks else RandomDice())

    def fields_to_repeat(self) -> list[tuple[str, str]]:
        """What a follow-up form must send again to mean the same command."""
        kept = (
            (name, values) for name, values in self.data.lists() if name not in (*COMMON_FIELDS, "roll_rest")
        )
        return [(name, value) for name, values in kept for value in values if value or name != "face"]

    def typed_texts(self) -> list[str]:
        """The text typed into a dialog, to show again after a refusal without JavaScript."""
        values = (value for name, value in self.fields_to_repeat() if name not in ("line", "seen", "oracles"))
        return [value for value in values if not value.isdigit() and value not in ("", "on")]

    def _read_form(self) -> Command:
        """A dialog takes over the composer's text as its question, with any /secret that it had."""
        public, secret = split_secret(self.data.get("question", ""))
        if secret is None:
            return bind(self.slug, self.data)
        data = self.data.copy()
        data["question"] = f"{public} {secret}"
        return Secretly(played=bind(self.slug, data))


def _uuid(key: str) -> UUID:
    try:
        return UUID(key)
    except ValueError:
        raise Refusal("The key must be a UUID.") from None
