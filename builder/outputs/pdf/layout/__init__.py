"""What runs in a worker process: the only user of WeasyPrint."""
