"""Measurements, and the training of the hard computer. Run each with `python -m`."""
