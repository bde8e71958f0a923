"""What a game declares: the types of its values, the fields of its sheet, and its tables."""
