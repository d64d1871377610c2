from django.urls import path

from campaigns.tracks import views

urlpatterns = [
    path("campaigns/<int:campaign_id>/sheets/tracks/", views.new_track, name="new-track-sheet"),
    path("campaigns/<int:campaign_id>/sheets/tracks/<int:track_id>/", views.track, name="track-sheet"),
]
