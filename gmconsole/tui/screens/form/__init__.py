"""The form that a game may ask for."""
