"""What every screen is made of: rows of styled text, a line editor, a list to pick from."""
