import sys

collect_ignore_glob = ["*"] if sys.platform == "win32" else []  # it has no pseudo-terminals
