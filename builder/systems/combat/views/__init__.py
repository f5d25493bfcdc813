"""What the pages and cards show of combat."""
