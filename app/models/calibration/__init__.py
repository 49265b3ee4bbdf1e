"""Hand-eye, lens and tool calibration."""
