"""Network play: the protocol, the host's server, the terminal guest, and the guests' web page.

docs/together.md describes the protocol.
"""
