"""A player without a browser: the same requests and the same websocket, with all that it receives kept."""

import json
from contextlib import ExitStack

import httpx
from websockets.sync.client import connect

from tests.web.serving import PATIENCE

SECONDS = PATIENCE / 1000


class Sitter(ExitStack):
    def __init__(self, server) -> None:
        super().__init__()
        self.server, self.heard, self.state = server, [], None
        hooks = {"response": [lambda response: self.heard.append(response.read().decode())]}
        self.http = httpx.Client(base_url=server.url, timeout=SECONDS, trust_env=False, event_hooks=hooks)
        self.enter_context(self.http)

    def open(self, game, others="textbook", name="", **options):
        order = {"game": game, "others": others, "name": name, "options": options}
        return self.sit(self.http.post("/api/tables", json=order).raise_for_status().json()["id"])

    def join(self, table, name=""):
        self.http.post(f"/api/tables/{table}/join", json={"name": name}).raise_for_status()
        return self.sit(table)

    def sit(self, table):
        self.table, self.socket = table, self.connect(table)
        self.hear()
        return self

    def connect(self, table, query="", **settings):
        url = f"{self.server.url.replace('http', 'ws')}/api/tables/{table}/socket?{query}"
        cookies = {"Cookie": "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())}
        return self.enter_context(connect(url, additional_headers=cookies, proxy=None, max_queue=None, **settings))

    def get(self, path=""):
        return self.http.get(f"/api/tables/{self.table}{path}")

    def post(self, path):
        return self.http.post(f"/api/tables/{self.table}{path}")

    @property
    def view(self):
        return self.state["view"]

    def hear(self):
        self.heard.append(self.socket.recv(SECONDS))
        message = json.loads(self.heard[-1])
        if message["type"] == "table":
            self.state = message
        return message

    def ask(self, do, **fields):
        """The refusal, or None if it was done."""
        self.socket.send(json.dumps({"do": do, "ticket": self.state["ticket"], **fields}))
        while (message := self.hear())["type"] not in ("done", "refused"):
            pass
        return message.get("text")

    def await_turn(self):
        """False if the deal ends first."""
        while not (self.view and (self.view["moves"] or self.state["closing"])):
            self.hear()
        return not self.state["closing"]

    def move(self, move=None):
        """Unless told what to play it knocks, calls or checks if it can, and otherwise plays the first listed move."""
        assert self.await_turn()
        moves = self.view["moves"]
        move = move or next((each for each in moves if each in ("knock", "call", "check")), moves[0])
        assert self.ask("move", move=move) is None
        return move

    def finish_deal(self):
        deal = self.view["deal"]
        while self.view["deal"] == deal and self.await_turn():
            self.move()
        while self.view["deal"] == deal and not self.view["over"]:
            self.hear()
