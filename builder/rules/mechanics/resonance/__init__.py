"""The resonance roll."""
