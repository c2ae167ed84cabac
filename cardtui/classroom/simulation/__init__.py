"""`cardtui simulate`: playing many games between computer players, and totalling the results."""
