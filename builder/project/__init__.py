"""The stages in order, with their diagnostics merged."""
