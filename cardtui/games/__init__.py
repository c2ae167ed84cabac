"""One folder a game, and the catalog that names them."""
