"""The subcommands of `cardtui`."""
