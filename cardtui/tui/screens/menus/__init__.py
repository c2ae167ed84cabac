"""The screens outside a game: the main menu, set-up, settings, lobby, history and profile.

Most of these screens use Textual's built-in widgets, which menus.tcss lays out.
"""
