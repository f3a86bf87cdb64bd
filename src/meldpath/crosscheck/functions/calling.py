"""A report that version 0.1 stored names this class, if its function ran out of time."""

OutOfTime = TimeoutError
