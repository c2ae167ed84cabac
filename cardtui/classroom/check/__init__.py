"""`cardtui check`: every short sequence of calls, tried on a student's pile and on ours."""
