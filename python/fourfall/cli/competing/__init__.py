"""What `match`, `tournament` and `grade` share."""
