"""Player characters. A character's note gives the sheet, and without one the journal gives what it can."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from campaigns.assets.waiting import waiting_card
from campaigns.core.choosing import name_key
from campaigns.exchange.foreign.draft import Draft, DraftElement
from campaigns.exchange.foreign.extensions import Note
from campaigns.models import Element
from campaigns.models.sheet import MAX_FIELDS
from campaigns.moves.characters import MOMENTUM, SHARED, drafts, track_draft
from campaigns.moves.rewards import experience_for, is_legacy
from campaigns.scenes.commands.players import MAX_XP
from campaigns.sheets.drafts import DraftField
from campaigns.sheets.sheet import Kind, Sheet
from campaigns.text import one_line
from oracles.folding import fold_name
from oracles.formats.games.ids import id_words, item_id
from oracles.formats.games.items import DraftRules
from oracles.formats.values import as_dict, as_list, as_text

from .games import IRONSWORN, RULES, STARFORGED, Games
from .nodes import whole

UNNAMED = "My character"
_MARKED, _CLEAR = ("true", "yes", "⬢"), ("false", "no", "⬡", "")
_EVERY_KEY = {
    MOMENTUM,
    *("xp_added", "xp_spent", "initiative"),
    *(each.key for rules in RULES.values() for each in (*rules.stats, *rules.meters, *rules.impacts)),
    *(
        f"{track}_{what}"
        for track in ("quests", "bonds", "discoveries", "failuretrack")
        for what in ("progress", "xpearned", "trackimage")
    ),
}


@dataclass
class Character:
    element: DraftElement | None = None
    # By the keys of a character's note.
    values: dict[str, str] = field(default_factory=dict)
    # By id, each as a character's note lists it.
    assets: dict[str, dict[str, Any]] = field(default_factory=dict)
    has_note: bool = False

    def tell(self, name: str, value: object) -> None:
        """What the journal says, which counts only where there is no note."""
        if not self.has_note and (key := name.lower().replace(" ", "_")) in _EVERY_KEY:
            self.values[key] = str(value)

    def tell_of_asset(self, source_id: str, status: str, ability: int) -> None:
        if self.has_note or not source_id.startswith("asset:") or "/" not in source_id:
            return
        abilities = self.assets.setdefault(source_id, {"abilities": ["true", "false", "false"]})["abilities"]
        if status == "removed":
            del self.assets[source_id]
        elif 1 <= ability <= len(abilities):
            abilities[ability - 1] = "true"


class Characters:
    def __init__(self, draft: Draft, games: Games) -> None:
        self.draft, self.games = draft, games
        self._by_element: dict[int, Character] = {}
        self._by_file: dict[str, Character] = {}
        # Whoever acts where the journal does not say.
        self._unnamed = Character()

    def read_note(self, note: Note, element: DraftElement) -> None:
        character = self._by_file[fold_name(note.path.stem)] = self._of(element)
        character.has_note = True
        character.values = {key: note.text(key) for key in _EVERY_KEY & note.properties.keys()}
        for asset in map(as_dict, as_list(note.properties.get("assets"))[:MAX_FIELDS]):
            source_id = one_line(item_id(asset.get("id")))
            self.games.see(source_id)
            if not source_id.startswith("asset:") or source_id in character.assets:
                self.draft.leave_out("These assets cannot be read, or are held twice", source_id or note.name)
            else:
                character.assets[source_id] = asset
        if tracks := {key.partition("_")[0] for key in character.values if key.endswith("_progress")}:
            self.games.declared[STARFORGED if "quests" in tracks else IRONSWORN] += 1
        for key in (*character.values, "assets"):
            note.properties.pop(key, None)

    def named(self, name: str, file: str) -> Character:
        if character := self._by_file.get(fold_name(file)):
            return character
        element = self.draft.named(name) or self.draft.add(DraftElement("player", name))
        if element.kind == "character":  # as a link makes one
            element.kind = "player"
        return self._of(element)

    @property
    def only(self) -> Character:
        return next(iter(self._by_element.values())) if len(self._by_element) == 1 else self._unnamed

    def _of(self, element: DraftElement) -> Character:
        """The first takes over what the journal has told so far."""
        if not self._by_element:
            self._by_element[id(element)], self._unnamed = self._unnamed, Character()
        character = self._by_element.setdefault(id(element), Character())
        character.element = element
        return character

    def finish(self, rules: DraftRules) -> None:
        """A game's moves need someone to make them."""
        if not self._by_element:
            players = (each for each in self.draft.elements if each.kind == "player")
            if not (player := next(players, None)):
                player = self.draft.add(DraftElement("player", UNNAMED))
                self.draft.remarks.append(
                    f"The file names no player character, so one is called “{UNNAMED}”."
                )
            self._of(player)
        for character in self._by_element.values():
            assert character.element
            self._write(character, character.element, rules)

    def _write(self, character: Character, element: DraftElement, rules: DraftRules) -> None:
        values = character.values
        if not character.has_note:
            values |= {
                key: element.stats.pop(key.title()) for key in _EVERY_KEY if key.title() in element.stats
            }
        sheet = Sheet(Element(), [])
        for each in self._fields(character, element, rules):
            sheet.fields.append(each.row())
        for source_id, asset in character.assets.items():
            sheet.fields += (each.row() for each in self._card(source_id, asset, sheet, element))
        for row, result in sheet.worked_out():
            row.maximum, row.value = (
                (result, min(row.value, result)) if row.key == MOMENTUM else (None, result)
            )
        taken = {name_key(row.name) for row in sheet.fields}
        element.stats = {name: value for name, value in element.stats.items() if name_key(name) not in taken}
        element.fields += (DraftField.of(row).model_dump(mode="json") for row in sheet.fields)

        legacies = (row for row in sheet.fields if is_legacy(row.key))
        earned = sum(
            _number(values, f"{row.name.lower()}_xpearned", experience_for(row.value)) for row in legacies
        )
        unspent = earned + _number(values, "xp_added") - _number(values, "xp_spent")
        element.columns["xp"] = max(0, min(unspent, MAX_XP))
        if values.get("initiative") in _MARKED and not element.status:
            element.status = "In control" if rules is RULES[STARFORGED] else "Has initiative"
        if missing := [each.name for each in rules.stats if each.key not in values]:
            self.draft.leave_out(
                "The file does not give these stats, so set them on the sheet",
                f"{element.name}: {', '.join(missing)}",
            )

    def _fields(self, character: Character, element: DraftElement, rules: DraftRules) -> Iterator[DraftField]:
        optional = (track_draft(each) for each in rules.special_tracks if each.optional)
        used = [each for each in optional if _number(character.values, _property(each))]
        for each in (*drafts(rules, with_momentum=True), *used):
            written = character.values.get(_property(each), "").lower()
            if each.kind == Kind.CONDITION and written in _MARKED + _CLEAR:
                yield each.but(value=int(written in _MARKED))
            elif each.kind != Kind.CONDITION and (number := whole(written)) is not None:
                yield each.but(value=each.row().within_bounds(number))
            else:
                yield each
                if written:
                    self.draft.leave_out(
                        "These values cannot be read", f"{element.name}: {each.name} {written}"
                    )

    def _card(
        self, source_id: str, asset: dict[str, Any], sheet: Sheet, element: DraftElement
    ) -> list[DraftField]:
        abilities = [
            as_text(each).lower() in _MARKED for each in as_list(asset.get("abilities"))[:MAX_FIELDS]
        ]
        # A key such as "integrity/battered" or "2/marks" says what the control is within.
        options, controls = (
            {key.rpartition("/")[2]: as_text(value) for key, value in as_dict(asset.get(section)).items()}
            for section in ("options", "controls")
        )
        settings: dict[str, str | int] = {key: text for key, text in options.items() if text != "null"}
        for key, text in controls.items():
            number = whole(text)
            settings[key] = (
                text == "true" if text in ("true", "false") else text if number is None else number
            )
        try:
            if len(sheet.fields) + len(element.stats) + len(abilities) + len(settings) < MAX_FIELDS:
                return waiting_card(source_id, abilities, settings, sheet)
        except ValueError:
            pass
        self.draft.leave_out("These assets do not fit on a sheet", f"{element.name}: {id_words(source_id)}")
        return []


def _property(each: DraftField) -> str:
    """The key of a field's value in a character's note."""
    kind, _, key = each.key.removeprefix(SHARED).rpartition(":")
    return f"{key.removesuffix('_legacy').replace('_', '')}_progress" if kind == "track" else key


def _number(values: dict[str, str], key: str, default: int = 0) -> int:
    number = whole(values.get(key, ""))
    return default if number is None else number
