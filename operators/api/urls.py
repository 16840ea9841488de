from django.urls import path

from operators.api import events, webhooks

urlpatterns = [
    path("operator/events", events.EventFeed.as_view()),
    path("operator/webhooks", webhooks.Webhooks.as_view()),
    path("operator/webhooks/<id:id>", webhooks.OneWebhook.as_view()),
    path("operator/webhooks/<id:id>/replays", webhooks.WebhookReplays.as_view()),
]
