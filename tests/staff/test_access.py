"""Only staff, and only from the server's own pages."""

import re

import pytest

from grader.gradebook.database import open_database
from grader.gradebook.index import alias_of
from grader.gradebook.tokens import Role, revoke_tokens
from tests.staff.classroom import BASE, TA, client_of, counted, edit, group_of, page_of, token_for

PUBLIC = {"/login", "/staff.css", "/staff.js"}


def private_routes(app):
    values = {"assignment": "homework", "part": "third", "alias": alias_of("homework", "ann")}
    for route in app.routes[0].routes:
        if route.path not in PUBLIC:
            path = re.sub(r"\{(\w+)\S*?\}", lambda found: values.get(found[1], "1"), route.path)
            yield from ((method, f"/staff{path}") for method in route.methods)


@pytest.mark.parametrize("who", ["nobody", "student", "revoked"])
def test_no_route_opens_without_a_staff_token(course, ta, who):
    [cookie] = ta.client.cookies
    token = {
        "nobody": "",
        "student": token_for(course, "ann", Role.STUDENT),
        "revoked": ta.client.cookies[cookie],
    }[who]
    with open_database(course / ".grader") as db:
        revoke_tokens(db, Role.STAFF, "ada")
    headers = {"Cookie": f"{cookie}={token}", "Authorization": f"Bearer {token}"}
    client = client_of(ta.app, headers=headers)
    routes = list(private_routes(ta.app))
    assert len(routes) > 12
    for method, path in [*routes, ("GET", "/staff/login")]:
        response = client.request(method, path, params={"token": token}, data={"key": token})
        assert response.status_code == 401, path
        assert method == "HEAD" or "Staff login" in response.text
        assert "set-cookie" not in response.headers


def test_the_link_logs_in_and_leaves_no_token_in_the_address(course, ta):
    client = client_of(ta.app, base_url="http://127.0.0.1:8000")
    response = client.get("/staff/login", params={"token": token_for(course, "ben")})
    assert response.url == f"http://127.0.0.1:8000{BASE}" and "ben" in response.text
    assert "HttpOnly" in response.history[0].headers["set-cookie"]
    assert response.headers["content-security-policy"].startswith("default-src 'none'")
    assert "unsafe" not in response.headers["content-security-policy"]


def test_a_form_from_another_site_changes_nothing(course, ta):
    page = ta.open(group_of("ann", "third"))
    others = TA(course, "ben", ta.app).open().soup.select_one("[name=key]")["value"]
    for key in ("", "é", others):
        page.press("mark", points="1", key=key, status=403)
    for site in ("cross-site", "same-site"):
        ta.client.headers["Sec-Fetch-Site"] = site
        page.press("mark", points="1", status=403)
    assert not counted(course, "ann", "third").marked
    ta.client.headers["Sec-Fetch-Site"] = "same-origin"
    page.press("mark", points="1", comment="x" * 300_000, status=413)
    page.press("mark", points="1")
    assert counted(course, "ann", "third").marked


def test_only_the_servers_own_name_is_answered(course):
    edit(
        course / "grader.yaml", "assignments:", "server: {url: 'https://ml.example'}\nassignments:"
    )
    client = TA(course).client
    [cookie] = client.cookies
    statuses = {"rebound.example": 421, "localhost.example": 421, "[": 421, "ML.example:443": 200}
    for host, status in statuses.items():
        headers = {"Host": host, "Cookie": f"{cookie}={client.cookies[cookie]}"}
        assert client.get(BASE, headers=headers).status_code == status, host


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/review/nothing", 404),
        ("x", 404),
        ("/students/0", 404),
        (page_of("ann") + "/attempts/1", 404),
        ("/students?start=-1&order=1;DROP&q=%25'", 200),
        ("/students?start=99999999999999999999999", 200),
        ("/review/third?start=77&at=nobody&done=nobody", 200),
        ("/review/third?stage=9", 200),
        ("/history?before=²", 200),
        ("/similarity?page=5", 200),
    ],
)
def test_a_mistyped_address_gets_a_page(ta, path, status):
    assert ta.open(path, status).soup.h1
