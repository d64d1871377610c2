from django.urls import path

from .odds import views

urlpatterns = [path("odds/", views.explorer, name="odds")]
