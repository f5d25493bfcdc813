"""From HTML to PDF, for every output that is printed."""
