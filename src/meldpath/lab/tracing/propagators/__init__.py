"""The reasoning behind each kind of constraint.

A propagator is given the values that each item of its constraint can take, as a list of sets, none
of them empty. It returns, for each item, the values that may have a *support*: values of the other
items with which the constraint holds. An empty set says that the constraint cannot hold.

Each propagator keeps two promises:

- It never drops a value that has a support. It may keep one that has none.
- When every item has one value, it returns an empty set unless the constraint holds.

It need not finish in one go, since it is called again whenever it has removed something.
"""
