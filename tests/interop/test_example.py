import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "train_hearts.py"


@pytest.mark.slow
def test_the_hearts_example_trains_a_bot_and_enters_it(tmp_path):
    command = [sys.executable, EXAMPLE, "--minutes=0.2", "--games=4", f"--folder={tmp_path}", "--no-table"]
    subprocess.run(command, check=True)
    assert (tmp_path / "results" / "logs" / "ppo.log").read_text() == "No forfeits.\n"
