"""Search, statistics, networks and CFR. Nothing here knows a particular game."""
