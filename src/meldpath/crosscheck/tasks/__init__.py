"""A question as one check puts it. waits.py and paths.py hold those of the online judges."""
