"""Pytest settings for the tests that run the program in a pseudo-terminal."""

import sys

# Windows has no pseudo-terminals, so none of the tests in this folder are collected there.
collect_ignore_glob = ["*"] if sys.platform == "win32" else []
