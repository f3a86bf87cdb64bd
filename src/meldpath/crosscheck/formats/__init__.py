"""A task as text: as an online judge has it, as JSON lines, or as a user's `Problem` says."""
