"""Loading a student's subclass of `Pile`, and comparing each call with a reference pile."""
