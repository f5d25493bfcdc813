"""What an editor needs to complete and check a game as it is typed: schemas, and the files that each is for."""
