"""What five cards make: the usual order of hands, the other rankings, and their names."""
