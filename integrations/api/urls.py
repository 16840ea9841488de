from django.urls import path

from integrations.api import events, launch, webhooks

urlpatterns = [
    path("operator/players/<id:id>/tokens", launch.PlayerTokens.as_view()),
    path("operator/events", events.EventFeed.as_view()),
    path("operator/webhooks", webhooks.Webhooks.as_view()),
    path("operator/webhooks/<id:id>", webhooks.OneWebhook.as_view()),
    path("operator/webhooks/<id:id>/replays", webhooks.WebhookReplays.as_view()),
]
