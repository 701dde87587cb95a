"""`submit` behind a proxy, and the file that `results` writes."""

import os
import select
import socket
import socketserver
import subprocess
import threading

import httpx
import pytest

from benchmarks.serving import Server, issue_tokens, wait_for
from tests.courses import DEMO_ANSWERS, make_course, write
from tests.student.conftest import grader, own_settings, released  # noqa: F401


class Socks5(socketserver.BaseRequestHandler):
    """Takes one CONNECT to an IPv4 address (RFC 1928), and leads it to the course server."""

    def handle(self):
        self.request.recv(3)
        self.request.sendall(b"\5\0")
        self.server.asked.append(int.from_bytes(self.request.recv(10)[8:]))
        with socket.create_connection(("127.0.0.1", self.server.target)) as far:
            self.request.sendall(b"\5\0\0\1" + bytes(6))
            other = {far: self.request, self.request: far}
            while data := (ready := select.select(list(other), [], [])[0][0]).recv(65536):
                other[ready].sendall(data)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    course = write(make_course(tmp_path_factory.mktemp("course")), {"roster.csv": "id\nann\n"})
    openssl = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
    openssl += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem"
    subprocess.run(openssl.split(), cwd=course, check=True, capture_output=True)
    token = issue_tokens(course)["ann"]
    with Server(course, "--cert", "cert.pem", "--key", "key.pem") as server:
        config = f"server: {{url: '{server.url}'}}\nassignments:\n"
        write(course, {"grader.yaml": config + "  homework: {exercises: [demo], practice: true}"})
        yield server, token


@pytest.fixture
def server(served, tmp_path, monkeypatch):
    server, token = served
    monkeypatch.chdir(write(released(server.course, tmp_path / "work"), {"a.py": DEMO_ANSWERS}))
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GRADER_TOKEN", token)
    monkeypatch.setenv("SSL_CERT_FILE", str(server.course / "cert.pem"))
    return server


@pytest.fixture
def proxy(server):
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Socks5) as proxy:
        proxy.target, proxy.asked, proxy.daemon_threads = int(server.port), [], True
        proxy.address = f"127.0.0.1:{proxy.server_address[1]}"
        threading.Thread(target=proxy.serve_forever, args=(0.01,), daemon=True).start()
        yield proxy
        proxy.shutdown()


@pytest.mark.parametrize("scheme", ["socks5", "socks5h", "socks"])
def test_work_is_submitted_through_a_socks_proxy(proxy, monkeypatch, scheme):
    monkeypatch.setenv("ALL_PROXY", f"{scheme}://{proxy.address}/")
    assert "Receipt" in grader("submit", "--no-check").output
    assert proxy.asked == [proxy.target]


def test_a_proxy_that_cannot_be_used_matters_only_if_it_applies(proxy, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", f"socks4://{proxy.address}")
    done = grader("submit", "--no-check")
    assert done.exit_code == 2 and "ALL_PROXY is not the address" in done.output
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    assert "Receipt" in grader("submit", "--no-check").output and not proxy.asked


def test_results_replaces_only_a_feedback_page(server, tmp_path):
    assert grader("submit", "--no-check").exit_code == 0
    wait_for(lambda: "Wrote the feedback" in grader("results").output, pause=0.3)
    assert "Wrote the feedback" in grader("results").output
    sheet = (tmp_path / "work/problems.html").read_bytes()
    done = grader("results", "--out", "problems.html")
    assert done.exit_code == 2 and "not a feedback page" in done.output
    assert (tmp_path / "work/problems.html").read_bytes() == sheet


def test_the_receipt_and_the_request_are_in_the_handouts_language(server, tmp_path, monkeypatch):
    asked, send = [], httpx.HTTPTransport.handle_request

    def watched(transport, request):
        asked.append(request.headers["Accept-Language"])
        return send(transport, request)

    monkeypatch.setattr(httpx.HTTPTransport, "handle_request", watched)
    work = released(server.course, tmp_path / "ru", "--language", "ru")
    done = grader("submit", write(work, {"a.py": DEMO_ANSWERS}), "--no-check")
    assert "Квитанция" in done.output and "Попытка" in done.output and asked == ["ru"]
    monkeypatch.delenv("SSL_CERT_FILE")
    done = grader("submit", work, "--no-check")
    assert done.exit_code == 2 and "не доверяет его сертификату" in done.output
    assert done.output.endswith("Квитанции об этой работе у вас нет.\n")
