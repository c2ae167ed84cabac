"""What every game is made of: cards, piles, chance, house rules and words."""
