"""The questions, put to the C++ in solvers/cpp."""
