"""The exact two-player solver. docs/solver.md explains how its parts fit."""
