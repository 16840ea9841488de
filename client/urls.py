from django.urls import path

from client import views

urlpatterns = [path("", views.page), path("play/<slug:slug>", views.operators_page)]
