"""The x-ray: a table's piles, drawn as the linked lists that they are."""
