"""What a game supplies to be a learning environment, or to be played in OpenSpiel."""
