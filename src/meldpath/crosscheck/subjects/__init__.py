"""What can be checked: a Python function, or a program and its output."""
