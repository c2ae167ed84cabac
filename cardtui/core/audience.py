"""The audience of a game that nobody follows."""


def nobody(event: object) -> None:
    """Pass this as an engine's `tell`, and the engine may skip making its events."""
