"""The functions behind `kibitz.new`, `load`, `bot` and `advise`."""
