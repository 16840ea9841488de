def mark(get_response):
    def middleware(request):
        response = get_response(request)
        response["X-Had-Session"] = hasattr(request, "session")
        return response

    return middleware


def test_added_middleware_runs_for_the_api_and_the_admins_does_not(
    settings, staff, count_statements
):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.mark"]
    with count_statements() as statements:
        answer = staff.get("/api/v1/signing-keys")
    assert (answer["X-Had-Session"], statements) == ("False", [])
    assert "Cookie" not in answer.get("Vary", "")
    assert staff.get("/admin/")["X-Had-Session"] == "True"
