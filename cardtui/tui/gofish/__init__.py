"""Go Fish: its table, panels, dialogs and review."""
