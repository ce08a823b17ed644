"""The card network that plays Hearts and gin, with its search and its coach. It knows neither game."""
