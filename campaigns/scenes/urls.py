from django.urls import URLPattern, URLResolver, include, path

from campaigns.scenes.views import play, screen, sheets

sheet_patterns = [
    path("next-scene/", sheets.next_scene, name="next-scene-sheet"),
    path("contents/", sheets.contents, name="contents-sheet"),
    path("scenes/<int:scene_id>/", sheets.edit_scene, name="scene-sheet"),
    path("adventure/", sheets.adventure, name="adventure-sheet"),
    path("adventures/<int:adventure_id>/", sheets.adventure, name="adventure-sheet"),
    path("entries/<int:entry_id>/", sheets.edit_entry, {"name": "entry"}, name="entry-sheet"),
    path("entries/<int:entry_id>/insert/", sheets.edit_entry, {"name": "insert"}, name="insert-sheet"),
    path("entries/<int:entry_id>/parts/<int:index>/", sheets.choose, name="choose-sheet"),
    path("entries/<int:entry_id>/parts/<int:index>/offers/<int:number>/", sheets.offer, name="offer-sheet"),
    path("elements/<int:element_id>/", sheets.element, name="element-sheet"),
    path("threads/", sheets.off_list, {"kind": "thread"}, name="thread-sheet"),
    path("characters/", sheets.off_list, {"kind": "character"}, name="character-sheet"),
    path("roll/", sheets.roll, name="roll-sheet"),
    path("dice/", sheets.dice_tray, name="dice-sheet"),
    path("help/", sheets.help_sheet, name="help-sheet"),
]

one_campaign: list[URLPattern | URLResolver] = [
    path("", screen.show, name="campaign"),
    path("play/", play.submit, name="play"),
    path("entries/", screen.more_entries, name="more-entries"),
    path("completions/", screen.completions, name="completions"),
    path("sheets/", include(sheet_patterns)),
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(one_campaign))]
