"""What a build makes: a folder for each output, and `pdf/` for what the printed ones share."""
