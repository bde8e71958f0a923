"""Asking for real dice: one roll, or many in whatever order the players call them out."""
