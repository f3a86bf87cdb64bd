"""Measures meldpath beside other solvers, as ratios within one run. See docs/benchmarks.md."""
