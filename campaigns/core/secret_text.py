"""/secret, which any text may hold. Readers get only what comes before it."""

import re

from campaigns.core.refusals import Refusal
from campaigns.links import NAME_LINK
from campaigns.models import Editable

WORD = "/secret"
# Matched anywhere in the text, so that a misplaced one still hides.
_MARK = re.compile(r"(?<![^\W_]|/)/secret:?(?![^\W_]|[/-])", re.IGNORECASE)
# A picture in Markdown, with the space after it.
PICTURE = re.compile(r"!\[[^\[\]]*\]\([^()]*\)\s*")
# With only these after it, /secret is still at the end.
_CLOSING = ".,;!)*_ \n"


def split(text: str) -> tuple[str, str | None]:
    """The public text, and the secret text if there is any. At the very end, /secret hides all of it."""
    if "/" not in text or not _MARK.search(text):
        return text, None
    public, *rest = map(str.strip, _MARK.split(NAME_LINK.sub(_marked_outside, text)))
    secret = "\n\n".join(filter(None, rest))
    if not secret.strip(_CLOSING):
        return "", public + secret
    end = len(public) if rest[-1] else 0
    # Adding a picture leaves the cursor after it, so that is where a player types /secret to hide it.
    while (start := public.rfind("![", 0, end)) >= 0 and PICTURE.fullmatch(public, start, end):
        end = start
    return public[:end].strip(), f"{public[end:]}\n\n{secret}".strip()


def _marked_outside(link: re.Match[str]) -> str:
    """A /secret within a link counts as standing before it, so that no link is cut in two."""
    words, marks = _MARK.subn("", link[0][2:-2])
    gap = "" if link.string[link.start() - 1].isspace() else " "
    return f"{gap}{WORD} [[{words.strip()}]]" if marks else link[0]


def starts(text: str) -> bool:
    return bool(_MARK.match(text))


def public(text: str) -> str:
    return split(text)[0]


def unmarked(text: str) -> tuple[str, bool]:
    """The words alone, and whether there was a /secret among them."""
    before, secret = split(text)
    return (text, False) if secret is None else (f"{before} {secret}".strip(), True)


def marked_in_front(text: str) -> str:
    """/secret moves in front of all that it hides, which then stays hidden when other words are added."""
    before, secret = split(text)
    if secret and not before and not starts(text):
        return f"{WORD} {secret}"
    return NAME_LINK.sub(_marked_outside, text).strip() if secret else text


def joined(*texts: str) -> str:
    """Texts as one, in which each part is as secret as it was."""
    shown, hidden = ("\n\n".join(filter(None, parts)) for parts in zip(*map(split, texts), strict=True))
    return f"{shown}\n\n{WORD} {hidden}".strip() if hidden else shown


def hiding_row(row: Editable, text: str) -> dict[str, str | bool]:
    """The values to store if a new main text makes the whole row secret. Empty if it does not.

    A name or a title does so with /secret anywhere in it, and a longer text when none of it is public.
    """
    field, (words, is_marked) = row.main_field, unmarked(text)
    is_one_line = getattr(row._meta.get_field(field), "max_length", None)
    if not is_marked or (public(text) and not is_one_line):
        return {}
    if not words:
        raise Refusal("Write something first: after /secret goes what readers must not see.")
    return {field: words, "secret": True}
