import numpy as np

from kibitz.games.gin.ai.weights import FOLDER, save_workspace
from kibitz.games.gin.rules.match import RULES
from training.gin import train


def test_a_round_of_training_writes_a_file_like_the_shipped_one(tmp_path):
    trainer = train.Trainer(RULES.options("standard"), seed=1)
    untrained = trainer.workspaces["net"]["layers"].copy()
    train.train(trainer, rounds=1)
    save_workspace(trainer.workspaces, tmp_path / "new.npz")
    new, shipped = (dict(np.load(file)) for file in (tmp_path / "new.npz", FOLDER / "difference.npz"))
    assert {name: (part.dtype, part.shape) for name, part in new.items()} == {
        name: (part.dtype, part.shape) for name, part in shipped.items()
    }
    for layer in untrained.dtype.names:
        weights = new["values"][layer]["weights"]
        assert np.isfinite(weights).all()
        assert (weights != untrained[layer]["weights"]).any()
