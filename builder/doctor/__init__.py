"""What Hexwright needs of the machine, and whether it is there."""
