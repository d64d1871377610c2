from campaigns.core.choosing import find_element
from campaigns.core.commands import Command
from campaigns.core.refusals import Refusal, suggestion
from campaigns.core.rules import Rules
from campaigns.models import Element
from campaigns.prompts.commands import RollReadings, Stuck
from campaigns.prompts.stuck import KINDS
from campaigns.scenes.line import verb


def _names(rules: Rules) -> list[str]:
    return [
        str(each) for each in Element.of(rules.campaign).filter(kind__in=KINDS, closed=False).only("name")
    ]


@verb("stuck", "", "Get a prompt from your own story", rolls=True, arguments=_names)
def stuck(rules: Rules, rest: str) -> Command:
    if not rest:
        return Stuck()
    if element := find_element(rules.campaign, rest, list(KINDS)):
        return Stuck(element=element.pk)
    hint = suggestion(rest, _names(rules)) or " Type /stuck alone, and the dice choose."
    raise Refusal(f"No thread, character or place is called “{rest[:60]}”.{hint}")


@verb("readings", "", "Three ways to read the last event or pair of words", rolls=True)
def readings(rules: Rules, rest: str) -> Command:
    if rest:
        raise Refusal("Type /readings alone: it reads the last event or pair of words.")
    return RollReadings()
