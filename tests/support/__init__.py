"""Real servers and clients, shared by the tests and the benchmarks."""
