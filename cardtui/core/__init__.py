"""The parts that every game uses: cards, piles, house rules, random numbers and text helpers."""
