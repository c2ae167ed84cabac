"""Features that both front ends share: people, profiles, the daily deal, history and statistics."""
