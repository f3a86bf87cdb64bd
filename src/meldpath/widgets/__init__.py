"""What every widget is made of: a panel that Python draws, and its still picture."""
