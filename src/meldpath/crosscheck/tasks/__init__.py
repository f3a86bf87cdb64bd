"""The inputs that a user gives to a check."""
