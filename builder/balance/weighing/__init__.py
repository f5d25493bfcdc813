"""What each ability, Specialty, item and class is worth."""
