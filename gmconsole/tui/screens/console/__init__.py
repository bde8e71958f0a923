"""The main screen, on which a fight is played."""
