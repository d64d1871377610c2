from django.urls import path

from campaigns.demo import views

urlpatterns = [path("campaigns/demo/", views.demo, name="demo")]
