"""Tools for any CpModel. Nothing here knows about tiles."""
