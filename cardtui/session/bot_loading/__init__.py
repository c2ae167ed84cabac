"""Loading bots and other code from users' Python files, and reporting the errors in that code."""
