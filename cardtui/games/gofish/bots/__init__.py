"""Go Fish's computer players and its coach, which use only what their own seat has seen.

The expert works in steps: `knowledge` and `beliefs` remember the game, `odds` counts the cards, and
`expert` values each ask. `coach` and `review` explain the expert's choices to a player.
"""
