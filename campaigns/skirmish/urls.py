from django.urls import include, path

from campaigns.skirmish.views import battle, forces, sets

one_campaign = [
    path("forces/", forces.forces, name="forces"),
    path("forces/<int:force_id>/", forces.force, name="force"),
    path("sheets/forces/<int:force_id>/", forces.edit_force, name="force-sheet"),
    path("sheets/forces/<int:force_id>/new-unit/", forces.new_unit, name="new-unit-sheet"),
    path("sheets/units/<int:unit_id>/", forces.edit_unit, name="unit-sheet"),
    path("sheets/units/<int:unit_id>/new-figures/", forces.new_figures, name="new-figures-sheet"),
    path("sheets/units/<int:unit_id>/order/", battle.order, name="order-sheet"),
    path("sheets/figures/<int:figure_id>/", forces.edit_figure, name="figure-sheet"),
    path("sheets/battle/start/", battle.start, name="start-battle-sheet"),
    path("sheets/battle/deed/", battle.deed, name="deed-sheet"),
    path("sheets/battle/end/", battle.end, name="end-battle-sheet"),
    path("sheets/battle/recovery/", battle.recovery, name="recovery-sheet"),
]

reaction_sets = [
    path("", sets.index, name="reaction-sets"),
    path("<int:set_id>/", sets.show, name="reaction-set"),
    path("<int:set_id>/copy/", sets.copy, name="copy-reaction-set"),
    path("<int:set_id>/edit/", sets.edit, name="edit-reaction-set"),
    path("<int:set_id>/delete/", sets.delete, name="delete-reaction-set"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(one_campaign)),
    path("reaction-sets/", include(reaction_sets)),
]
