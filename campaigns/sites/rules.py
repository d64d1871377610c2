"""What holds for sites after every command."""

from campaigns.cast.renames import old_names
from campaigns.core.game import Game
from campaigns.models import Element
from campaigns.moves.entries import MOVE, MoveEntry
from campaigns.scenes.models import Entry
from campaigns.scenes.names import with_current_names
from campaigns.scenes.parts import Role
from campaigns.sites import cards
from campaigns.sites.models import Site
from campaigns.text import MAX_NAME
from campaigns.tracks.models import Trace
from oracles.folding import fold


def follow_renames(game: Game) -> None:
    """A denizen is a name, or words with links. A foe is only one of its kind, and so renames none."""
    renamed = {
        f"name:{fold(old)}": each for each, old in old_names(game).items() if each.kind != Element.Kind.FOE
    }

    def current(text: str) -> str:
        new = str(renamed.get(f"name:{fold(text)}") or with_current_names(text, renamed))
        return new if len(new) <= MAX_NAME else text

    if renamed and game.campaign.has_used(Site):
        for site in Site.objects.filter(campaign=game.campaign):
            game.change(site, denizens=list(map(current, site.denizens)))


def read_dangers(game: Game, site: Site | None = None) -> None:
    """A danger that says to check a card is read on this site, or else on the one that changed last."""
    for made in [MoveEntry.of(row) for row in game.added if isinstance(row, Entry) and row.kind == MOVE]:
        is_waiting = any(
            part.role is Role.TABLE and cards.ON_A_CARD.search(part.text) for part in made.parts[:1]
        )
        if found := site or (Site.in_play(game.campaign).first() if is_waiting else None):
            cards.read_dangers(game, found, made.parts[0])
            made.save(game)
            game.change(made.entry, secret=made.entry.secret or found.track.is_secret)
            game.add(Trace(track=found.track, entry=made.entry))
