"""What the server refuses, and `riad serve` itself."""

import json
import re
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from riad.cli import main
from riad.web.server import listen


def test_only_its_own_host_and_origin_are_answered(serve):
    table = serve()
    own = f"localhost:{table.port}"
    assert table.http("POST", "/api/picture", "{}", Host=own, Origin=f"http://{own}")[0] == 200
    for headers in (
        {"Host": "elsewhere.example"},
        {"Host": "localhost.elsewhere.example"},
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": f"http://127.0.0.1:{table.port + 1}"},
    ):
        assert table.http("POST", "/api/picture", "{}", **headers)[0] == 403
        assert table.http("GET", "/", **headers)[0] == 403
    assert table.http("POST", "/api/picture", "{}", **{"Content-Type": "text/plain"})[0] == 415


def test_it_listens_on_loopback_and_serves_only_its_page(serve):
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
    table = serve()
    status, page, headers = table.http("GET", "/")
    assert status == 200 and "http" not in page and "default-src 'self'" in headers["Content-Security-Policy"]
    for path in ("/../server.py", "/%2e%2e/server.py", "/js/..%2f..%2fserver.py", "/api/picture", "/%00"):
        assert table.http("GET", path)[0] in (404, 405)


@pytest.mark.parametrize("name", ["../vault/game", "a/b", "a\\b", "", ".", "nul", "x" * 81, "a\0"])
def test_a_save_goes_by_a_plain_name(serve, name):
    table = serve()
    assert "a save's name" in table.refusal("save", name=name)
    assert "a save's name" in table.refusal("open", name=name)


def test_malformed_requests_are_refused_in_words(serve):
    table = serve()
    table("sit", seat=0)
    assert [table.http("POST", "/api/move", body)[0] for body in ("", "{", "[]", "[" * 100_000)] == [400] * 4
    assert "needs `move`" in table.refusal("move", move=3)
    assert "isn't offered" in table.refusal("move", move="fly")
    assert "no request" in table.refusal("fly")
    assert "no step" in table.refusal("back", to=-1)
    assert "no line" in table.refusal("why-line", line=10**9)
    assert "no step" in table.refusal("facts", ref="charm.lamp", at=5)
    assert "2 to 3 players" in table.refusal("start", seats=[])
    assert "a seed is" in table.refusal("start", seats=["human"] * 2, seed="lucky")
    assert "can't be read as a saved game" in table.refusal("upload", name="notes.txt", text="hello")
    assert len(table.table.games) == 1


def test_a_save_of_another_game_is_refused(serve, tmp_path):
    other = serve("tic-tac-toe").table.saved().to_text()
    (tmp_path / "saves" / "table.json").unlink()
    assert "a game of Tic-tac-toe" in serve().refusal("upload", name="other.json", text=other)


def test_wrong_usage_ends_before_serving(tmp_path, capsys):
    with listen(0) as taken:
        assert main(["serve", "tic-tac-toe", "--port", str(taken.getsockname()[1]), "--saves", str(tmp_path)]) == 2
    assert "give another with --port" in capsys.readouterr().err
    for flags, why in ((["--players", "3"], "for 2 players"), (["--bot", "gredy"], "did you mean `greedy`")):
        assert main(["serve", "tic-tac-toe", "--port", "0", "--saves", str(tmp_path), *flags]) == 2
        assert why in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_the_same_command_resumes_its_game_after_the_server_is_killed(tmp_path):
    def session(*orders):
        line = [sys.executable, "-m", "riad", "serve", "tic-tac-toe", "--port", "0", "--bot", "human"]
        with subprocess.Popen([*line, "--saves", tmp_path], stdout=subprocess.PIPE, text=True, cwd=tmp_path) as server:
            try:
                port = re.search(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[1]
                connection, picture = HTTPConnection("127.0.0.1", int(port), timeout=60), {}
                for name, body in (("picture", {}), *orders):
                    text = json.dumps(body | {"version": picture.get("version")})
                    connection.request("POST", f"/api/{name}", text, {"Content-Type": "application/json"})
                    picture = json.load(connection.getresponse())
                connection.close()
                return picture
            finally:
                server.kill()

    session(("move", {"move": "square b2"}))
    moves = [move["name"] for move in session()["decision"]["moves"]]
    assert len(moves) == 8 and "square b2" not in moves
