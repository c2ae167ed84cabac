"""Go Fish's dialogs: the coin toss, choosing an ask, and answering or drawing by hand."""
