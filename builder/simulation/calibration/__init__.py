"""`calibrate`, for any system: holds the records of real fights against simulated ones, and fits `slips`."""
