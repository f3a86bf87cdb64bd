"""Hand-written searches: plain Python to read, and C++ to run. They share nothing with models."""
