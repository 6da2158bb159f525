"""The rules. Deterministic, with no I/O and no clock."""
