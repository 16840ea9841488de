from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

import casino
from casino import build
from casino.api.views import PublicView


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.CharField()
    build = serializers.CharField(help_text="The SHA-256 of `files`, as `sha256sum` lists them.")
    files = serializers.DictField(
        child=serializers.CharField(),
        help_text="Those that shuffle, deal and pay: each one's SHA-256, by its path.",
    )


class Version(PublicView):
    @extend_schema(tags=["rounds"], responses=VersionSerializer)
    def get(self, request: Request) -> Response:
        """Get the version, and the build that deals."""
        return Response(
            {"version": casino.__version__, "build": build.DIGEST, "files": build.FILES}
        )
