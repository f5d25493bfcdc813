"""One fight in words, with the working of each rule."""
