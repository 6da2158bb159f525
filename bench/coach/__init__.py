"""The coach's calibration, and the figures in docs/coach.md."""
