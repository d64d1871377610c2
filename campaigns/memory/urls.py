from django.urls import URLPattern, URLResolver, include, path

from campaigns.memory.views import bin, cast, looking_back, notes, pictures

sheet_patterns = [
    path("recap/", looking_back.recap, name="recap-sheet"),
    path("history/<str:model>/<int:row_id>/", looking_back.history, name="history-sheet"),
    path("elements/<int:element_id>/edit/", cast.sheet, {"name": "edit"}, name="edit-element-sheet"),
    path("elements/<int:element_id>/tie/", cast.sheet, {"name": "tie"}, name="tie-sheet"),
    path("elements/<int:element_id>/merge/", cast.sheet, {"name": "merge"}, name="merge-sheet"),
    path("notes/new/", notes.edit, name="note-sheet"),
    path("notes/<int:note_id>/", notes.edit, name="note-sheet"),
    path("empty-bin/", bin.confirm, name="empty-bin-sheet"),
]

one_campaign: list[URLPattern | URLResolver] = [
    path("overview/", looking_back.overview, name="overview"),
    path("search/", looking_back.search, name="search"),
    path("asked-before/", looking_back.asked_before, name="asked-before"),
    path("cast/", cast.cast, name="cast"),
    path("cast/<int:element_id>/", cast.element, name="element"),
    path("cast/<int:element_id>/portrait/", pictures.upload_portrait, name="upload-portrait"),
    path("notes/", notes.notes, name="notes"),
    path("notes/<int:note_id>/", notes.note, name="note"),
    path("facts/", notes.facts, name="facts"),
    path("pictures/", pictures.upload, name="upload-picture"),
    path("pictures/<slug:key>/", pictures.picture, name="picture"),
    path("bin/", bin.contents, name="bin"),
    path("sheets/", include(sheet_patterns)),
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(one_campaign))]
