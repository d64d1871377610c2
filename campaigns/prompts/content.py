from campaigns.core.content import Depth
from campaigns.prompts.offers import PROMPT
from campaigns.scenes.kinds import KINDS, EntryKind

# Readers never get a prompt: the fact or clock that it quotes may be made secret later.
KINDS[PROMPT] = EntryKind("Prompt", Depth.PRIVATE, "prompts/entry.html", style="roll", takes_meaning=False)
