"""What the lessons' exercises are made of: references, inputs and worked solutions."""
