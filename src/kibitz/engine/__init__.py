"""What every game shares: options, moves, views, matches, records, bots and advice."""
