"""One file for each feature: its commands, controls and private pages. None imports another."""
