"""A board is a table without a player: play and replay both show frames on one."""
