"""Hearts, the trick-taking game in which the lowest score wins."""
