"""`cardtui check`: testing a student's pile against a reference pile, on many call sequences."""
