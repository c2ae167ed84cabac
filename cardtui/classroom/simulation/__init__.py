"""`cardtui simulate`: many games between computers, with their totals."""
