"""Making boards: by dice, to order, or the best that a search finds."""
