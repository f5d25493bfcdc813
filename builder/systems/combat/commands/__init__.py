"""Combat's answers to the commands about balance."""
