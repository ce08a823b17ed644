"""Output that cannot take all that is written to it."""

import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests.terminal import COMMAND, spawn


def test_a_console_without_suit_signs_gets_letters():
    done = spawn("rules", "hearts", PYTHONIOENCODING="ascii")
    assert (done.returncode, "QS" in done.stdout, "?" in done.stdout) == (0, True, False)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize("words", [["--version"], ["--help"]])
def test_a_full_disk_gets_one_sentence(words):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, *words], stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, done.stderr.count("\n"), "No space left" in done.stderr) == (2, 1, True)


def test_a_match_that_is_told_to_end_gives_its_results_so_far(tmp_path):
    words = "match", "gops", "match", "random", "--games=1000000", "--jobs=1", f"--records={tmp_path}"
    with subprocess.Popen([*COMMAND, *words], stdout=subprocess.PIPE, text=True) as match:
        while not any(tmp_path.glob("*.json")):
            assert match.poll() is None
            time.sleep(0.05)
        match.send_signal(signal.SIGTERM)
        assert "Matches of goofspiel" in match.stdout.read()
