"""How the computer and the coach choose an ask, from only what one seat has seen."""
