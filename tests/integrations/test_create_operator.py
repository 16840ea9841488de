import pytest
from django.core.management import CommandError, call_command

from casino.event_log.models import Event
from casino.operators import origins
from casino.operators.models import Operator


def test_an_operator_is_made_from_what_people_type(database, capsys):
    typed = ["WWW.Acme.com/", "https://www.acme.com:443/lobby?a=1", "http://localhost:3000, bü.de"]
    call_command("create_operator", " Acme-One ", *(f"--frame-origin={it}" for it in typed))
    assert capsys.readouterr().out == ""
    made = Operator.objects.get(slug="acme-one")
    sites = ["https://www.acme.com", "http://localhost:3000", "https://xn--b-eha.de"]
    assert (made.name, made.frame_origins) == ("Acme-One", sites)
    assert made.tables is made.currencies is None
    assert Event.objects.get(action="operator_added").after["frame_origins"] == sites
    made.full_clean()  # It is no look-alike of itself.

    for arguments, complaint in [
        (["ACME-ONE"], "acme-one already"),
        (["acme_0ne"], "taken for the operator acme-one"),
        (["h0use"], "taken for the operator house"),
        (["_x"], "Begin it"),
        (["a b"], "slug will not do"),
        ([""], "slug will not do"),
        (["x" * 41], "at most 40"),
        (["x", "--name", "a\nb"], "printable"),
        (["x", "--name", "n" * 101], "--name will not do"),
        (["x", "--frame-origin", "*.acme.com"], "--frame-origin will not do.*wildcard"),
    ]:
        with pytest.raises(CommandError, match=complaint):
            call_command("create_operator", *arguments)
    assert Operator.objects.count() == 2


def test_nothing_but_an_origin_gets_into_the_header():
    for typed in [
        *("https://a.com;script-src", "https://a.com/;x", "'self'", "https:", "data:", "null"),
        *("ftp://a.com", "https://me@a.com", "https://a.com:0", "https://a.com:99999", "a.com:80"),
        *("https://[::1]", "https://a..com", "https://straße.de", "https://a.com\\b.com", "//"),
        *("http://my_brand", "https://a.my_brand", "https://-a.com"),
        *([7], {"a": 1}, [f"site{number}.example.com" for number in range(99)]),
    ]:
        with pytest.raises(origins.ValidationError):
            origins.clean(typed)
    taken = origins.clean("My_Brand.example.com http://a.b_c.example.com:81 a.com")
    assert (
        origins.as_sources(taken) == "https://*.example.com http://*.example.com:81 https://a.com"
    )
    assert origins.clean(None) == origins.clean([" "]) == []
    assert origins.clean("a.com\r\nb.com") == ["https://a.com", "https://b.com"]
