"""Only what stored reports name."""
