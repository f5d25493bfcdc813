"""The encounter loop, compiled by Numba. Importing Numba is slow, so import this only to simulate."""
