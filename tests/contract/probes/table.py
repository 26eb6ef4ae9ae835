"""The routes of `riad serve`, each with the request that the page sends."""

import json
import re
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from tempfile import TemporaryDirectory

from probes import GAMES


class Client:
    def __init__(self, port):
        self.port, self.version, self.answered = port, 0, []

    def http(self, method, path, body=None):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            connection.request(method, path, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            text = response.read().decode()
        assert response.status == 200, f"{method} {path} gives {response.status}: {text}"
        return text

    def post(self, route, /, **body):
        data = json.loads(self.http("POST", f"/api/{route}", json.dumps({"version": self.version} | body)))
        self.version = data.get("version", self.version)
        self.answered.append(f"POST /api/{route} ({', '.join(body)})")
        return data


@contextmanager
def served(game, *options):
    with TemporaryDirectory() as saves:
        command = [
            sys.executable,
            "-m",
            "riad",
            "serve",
            game,
            *options,
            "--port",
            "0",
            "--saves",
            saves,
            "--no-browser",
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
            try:
                said = ""
                while not (address := re.search(r"http://127\.0\.0\.1:(\d+)", said)):
                    line = server.stdout.readline()
                    assert line, f"`riad serve` gives no address:\n{said}"
                    said += line
                client = Client(int(address[1]))
                client.post("pulse")
                yield client
            finally:
                server.kill()


def facts():
    with served(GAMES / "orchard", "--players", "2", "--bot", "random") as table:
        table.http("GET", "/")
        yield "GET /"
        table.post("start", seats=["human", "random"], seed="1")
        table.post("sit", seat=0)
        table.post("why-not", move="plant")
        table.post("move", move="plant")
        table.post("move", move="tree sapling")
        table.post("bot")
        picture = table.post("picture", at=1, lines=5)
        table.post("facts", ref=next(ref for ref in picture["faces"] if "sapling" in ref))
        table.post("why-line", line=0)
        table.post("why-amount", seat=0, words="apple")
        table.post("analyse", on=True)
        table.post("how-much", seat=0, text="basket")
        table.post("scenario")
        table.post("back", to=0)
        table.post("gifts")
        table.post("give", seat=0, gift="3 fruit.pear")
        table.post("save", name="kept", replace=True)
        table.post("saves")
        table.post("upload", name="sent.json", text=table.post("download")["text"])
        table.post("open", name="kept")
        table.post("reload")
        yield from table.answered
        yield from (f"there is a bot called {name}" for name in picture["offer"]["bots"])
