"""The one way in for pictures. No output holds an author's file: each gets a copy that is made from what it shows."""
