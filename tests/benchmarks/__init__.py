"""`python -m tests.benchmarks` prints the speed table. Each row is a ratio to a baseline from the same run."""
