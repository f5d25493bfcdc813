"""The stages in order, with their diagnostics merged; the cache; the output folder."""
