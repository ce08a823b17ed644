"""The main jobs, end to end, with nothing but Kibitz and httpx installed. scripts/check-windows runs it under Wine."""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import mkdtemp

import psutil

from tests.web.serving import LiveServer
from tests.web.sitters import Sitter

HOME = Path(mkdtemp())
BOTS = {"highest": "return view.hand[-1]", "dies": "__import__('os')._exit(7)", "hangs": "__import__('time').sleep(99)"}


def kibitz(*words, status=0):
    print("kibitz", *words)
    command, environment = [sys.executable, "-m", "kibitz", *map(str, words)], {**os.environ, "KIBITZ_HOME": str(HOME)}
    done = subprocess.run(command, capture_output=True, env=environment, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == status and "Traceback" not in done.stderr, done.stderr  # noqa: PT018
    return json.loads(done.stdout) if "--json" in words else done.stdout + done.stderr


def solves():
    assert kibitz("solve", "--cards=5", "--json")["error_bound"] < 1e-4
    assert Path(kibitz("solve", "--cards=11", "--whole", "--json")["path"]).is_file()
    table = Path(kibitz("solve", "--cards=12", "--whole", "--json")["path"])  # written as it is solved
    with table.open("r+b") as file:
        file.seek(table.stat().st_size // 2)
        file.write(bytes(range(256)) * 64)
    assert kibitz("solve", "--cards=12", "--whole", "--json")["path"] == str(table)  # the damage is noticed
    kibitz("tables", "verify", table.stem)


def matches():
    for name, body in BOTS.items():
        (HOME / f"{name}.py").write_text(f"class Bot:\n    def choose(self, view):\n        {body}\n")
    assert kibitz("match", "gops", HOME / "highest.py", "random", "--jobs=2", "--json")["games"] == 100
    assert "exit status 7" in kibitz("match", "gops", HOME / "dies.py", "random", "--jobs=2", status=2)
    standings = kibitz("tournament", "gops", HOME, "--games=1", "--move-time=2", "--json")["standings"]
    assert (standings[0]["name"], sum(row["forfeits"] for row in standings)) == ("highest", 3)


def table():
    server = LiveServer(HOME)
    try:
        with Sitter(server) as player:
            player.open("goofspiel", "expert", cards=5).await_turn()
            assert player.get("/hint").json()["exact"]
            player.finish_deal()
        assert server.url in kibitz("serve", "--no-browser")
        assert kibitz("backup", HOME / "copy.sqlite", "--json")["games"] == 1
    finally:
        workers = psutil.Process(server.process.pid).children()
        server.stop()
    assert not psutil.wait_procs(workers, 10)[1]


if __name__ == "__main__":
    assert "QS" in kibitz("rules", "hearts")  # redirected, the output is in the local code page
    for check in solves, matches, table:
        check()
    print(f"All of it works on {sys.platform}.")
