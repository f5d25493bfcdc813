"""What can be told of a fight without playing it: what each value may be, and which steps can be reached."""
