"""Solved tables on disk: their format, checkpoints and library."""
