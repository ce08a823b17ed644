"""The network's inputs. Changing one means training again.

Ranks are counted among the cards still to be played, and seats from the mover round to its left.
"""
