"""The simulator, which plays many fights at once with NumPy."""
