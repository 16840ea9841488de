from django.urls import path

from client import assets, logo, views

urlpatterns = [
    path("", views.page),
    path("assets/<str:asked_version>/<path:name>", assets.serve),
    path("play/<slug:slug>", views.operators_page),
    path("play/<slug:slug>/round", views.linked_round),
    path("play/<slug:slug>/logo", logo.serve),
]
