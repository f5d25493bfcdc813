"""What only a book needs."""
