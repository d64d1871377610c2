from django.contrib import admin

from campaigns.core.owned_admin import OwnedAdmin
from campaigns.skirmish.forms import ReactionSetForm
from campaigns.skirmish.models import Battle, ReactionSet
from config.plurals import counted


@admin.register(ReactionSet)
class ReactionSetAdmin(OwnedAdmin):
    form = ReactionSetForm
    fields = ["name", "description"]
    list_display = ["name", "origin", "description"]
    actions = ["duplicate", "reset_built_ins"]

    class Media:
        css = {"all": ["css/reaction-set.css"]}

    def deletion_warnings(self, rows: list[ReactionSet]) -> list[str]:
        """Only counts, because a keeper may not see other people's campaigns."""
        running = Battle.objects.filter(ended=False, deleted=False, campaign__deleted=False)
        return [
            f"“{row}” is in use. {counted(count, 'battle')} will go on with the built-in set."
            for row in rows
            if (count := running.filter(reaction_set=row).count())
        ]
