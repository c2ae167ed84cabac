"""Tools for students and teachers: the list checker, the x-ray, simulations and tournaments."""
