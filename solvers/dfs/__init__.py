"""The textbook searches, in plain Python."""
