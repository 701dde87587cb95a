import csv
import re
import stat
import subprocess

import pytest

from benchmarks.serving import Server, issue_tokens
from grader.course.live import LiveCourse
from grader.server.staff import staff_app
from tests.courses import make_course, write
from tests.server.conftest import Student, connect, work
from tests.student.conftest import grader, released

PATHS = [("GET", ""), ("GET", "/feedback"), ("POST", "/attempts")]


def test_a_student_token_reaches_no_other_students_work(ann, bob):
    digest = bob.submit("practice", work("0.98765")).json()["digest"]
    assert bob.result("practice") and "0.98765" in bob.feedback("practice").text
    claims = {"student": bob.id, "id": bob.id, "handout": bob.id}
    tails = ["", "/feedback", f"/{bob.id}", f"/feedback/{bob.id}", "/attempts/1", "/%2e%2e/files"]
    for path in [*(f"/api/assignments/practice{tail}" for tail in tails), f"/files/{digest}.zip"]:
        text = ann.request("GET", path, params=claims).text
        assert not re.search(f"{bob.id}|{digest}|0.98765", text), path
    assert ann.submit("practice", work(), params=claims).status_code == 409
    assert ann.submit("practice", work(), params={"student": bob.id}).json()["student"] == ann.id
    # Sending the very same file tells nothing of who else sent it.
    assert not ann.submit("practice", work("0.98765")).json()["repeated"]
    assert len(bob.standing("practice")["attempts"]) == 1


def test_a_student_token_opens_no_staff_route(server, ann):
    ann.submit("homework", work())
    with connect(server) as browser:
        browser.get("/staff/login", params={"token": server.staff_token})
        assert browser.get("/staff/a/homework").status_code == 200
        (cookie,) = browser.cookies
    values = {"assignment": "homework", "part": "third", "alias": ann.id, "number": "1"}
    tried = 0
    for route in staff_app(LiveCourse(server.course)).routes:
        if not route.path.endswith((".css", ".js")):
            path = "/staff" + re.sub(r"{(\w+).*?}", lambda m: values.get(m[1], "x"), route.path)
            for method in route.methods:
                form = {"token": ann.token, "action": "publish"}
                reply = ann.request(
                    *(method, path, {"Cookie": f"{cookie}={ann.token}", "Origin": server.url}),
                    params={"token": ann.token},
                    data=form if method == "POST" else None,
                )
                assert reply.status_code == 401 and "set-cookie" not in reply.headers, path
                tried += 1
    assert tried > 10 and ann.standing("homework")["result"] is None


@pytest.mark.parametrize(("method", "path"), PATHS)
def test_student_routes_need_a_student_token(server, ann, method, path):
    for token in ("x", ann.token[:-1], ann.token.upper(), server.staff_token):
        reply = Student("", token, ann.http).request(method, f"/api/assignments/homework{path}")
        assert reply.status_code == 401
    assert ann.http.request(method, f"/api/assignments/homework{path}").status_code == 401


def test_tokens_are_stored_hashed_and_can_be_replaced_and_revoked(server, ann):
    assert ann.submit("homework", work()).status_code == 201
    stored = b"".join(p.read_bytes() for p in server.course.rglob("*") if p.is_file())
    assert ann.token.encode() not in stored and server.staff_token.encode() not in stored
    renewed = Student(ann.id, issue_tokens(server.course, ann.id)[ann.id], ann.http)
    assert "revoked" in ann.standing("homework")["error"]
    assert len(renewed.standing("homework")["attempts"]) == 1
    assert grader("tokens", "revoke", ann.id, "--course", server.course).exit_code == 0
    assert "revoked" in renewed.standing("homework")["error"]
    assert f"revoked  {ann.id}" in grader("tokens", "list", "--course", server.course).output


def test_issuing_again_serves_only_newcomers_and_loses_no_token(tmp_path, monkeypatch):
    monkeypatch.chdir(write(make_course(tmp_path), {"roster.csv": "id,name\n007,=Éva()\n"}))
    assert grader("tokens", "issue", "--out", "no/folder.csv").exit_code == 2
    assert grader("tokens", "issue", "--out", "t.csv").exit_code == 0
    (row,) = csv.DictReader((tmp_path / "t.csv").read_text("utf-8-sig").splitlines())
    assert (row["id"], row["name"]) == ("007", "'=Éva()")
    assert stat.S_IMODE((tmp_path / "t.csv").stat().st_mode) == 0o600
    assert grader("tokens", "issue", "--out", "t.csv").exit_code == 2
    assert grader("tokens", "revoke", "7").exit_code == 0
    write(tmp_path, {"roster.csv": "id\n7\n8\n"})
    assert list(issue_tokens(tmp_path)) == ["8"]
    assert "not in roster.csv" in grader("tokens", "issue", "9").output
    link = grader("tokens", "issue", "--staff", "Ada Nagy").output
    assert re.match(r"Ada Nagy: http\S+/staff/login\?token=staff\w{40}\n", link)


def test_the_token_is_asked_for_once_and_kept_outside_the_handout(
    server, ann, tmp_path, monkeypatch
):
    course = make_course(tmp_path / "course", settings=f"server: {{url: '{server.url}'}}")
    monkeypatch.chdir(handout := released(course, tmp_path / "work"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "settings"))
    monkeypatch.setenv("HTTP_PROXY", f"{server.url}/is-no-proxy")
    monkeypatch.setenv("NO_PROXY", "")
    mistyped = grader("submit", "--no-check", input="my password\n")
    assert mistyped.exit_code == 2 and "no receipt" in mistyped.output
    done = grader("submit", "--no-check", input=f" Token: {ann.token}\u00a0\n")
    assert "Attempt  1" in done.output and ann.token not in done.output
    saved = tmp_path / "settings/grader/tokens.json"
    assert ann.token in saved.read_text() and stat.S_IMODE(saved.stat().st_mode) == 0o600
    assert "not a new attempt" in grader("submit", "--no-check").output

    renewed = issue_tokens(server.course, ann.id)[ann.id]
    done = grader("results", input=f"{renewed}\n")
    assert "no longer works" in done.output and "not published yet" in done.output
    assert grader("logout").exit_code == 0 and not saved.exists()
    monkeypatch.setenv("XDG_CONFIG_HOME", str(handout / "settings"))
    assert grader("results", input=f"{renewed}\n").exit_code == 0
    assert not (handout / "settings").exists()


def test_over_tls_the_certificate_is_checked(tmp_path, monkeypatch):
    course = write(make_course(tmp_path / "course"), {"roster.csv": "id\nann\n"})
    openssl = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    openssl += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(openssl.split(), cwd=course, check=True, capture_output=True)
    monkeypatch.setenv("GRADER_TOKEN", issue_tokens(course)["ann"])
    with Server(course, "--cert", "cert.pem", "--key", "key.pem") as server:
        make_course(course, settings=f"server: {{url: '{server.url}'}}")
        monkeypatch.chdir(released(course, tmp_path / "work"))
        untrusted = grader("submit", "--no-check")
        assert untrusted.exit_code == 2 and "CERTIFICATE_VERIFY_FAILED" in untrusted.output
        monkeypatch.setenv("SSL_CERT_FILE", str(course / "cert.pem"))
        assert "Attempt  1" in grader("submit", "--no-check").output
        taken = grader("serve", "--course", course, "--port", server.port)
        assert taken.exit_code == 2 and "already in use" in taken.output
