"""Users' text and counts of any size, as they are shown."""
