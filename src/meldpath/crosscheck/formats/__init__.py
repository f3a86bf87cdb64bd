"""Cases and answers as text: as a judge has them, as JSON lines, or as a user's `Problem` says."""
