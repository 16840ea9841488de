from django.urls import path

from casino.players.api import views

urlpatterns = [
    path("tokens", views.Tokens.as_view()),
    path("tokens/current", views.CurrentToken.as_view()),
    path("me", views.Me.as_view()),
    path("me/password", views.MyPassword.as_view()),
]
