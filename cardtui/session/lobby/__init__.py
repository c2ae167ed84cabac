"""What is settled before the deal: the variant, the house rules and the players."""
