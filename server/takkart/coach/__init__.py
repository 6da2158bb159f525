"""Hints and reviews. The coach is given what one seat has seen, and nothing else."""
