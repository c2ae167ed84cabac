"""Running users' code and long jobs in other processes, and stopping them safely."""
