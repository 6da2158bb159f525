"""The coach's calibration, and the figures in bench/README.md."""
