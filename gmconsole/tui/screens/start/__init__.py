"""The start screen, and the ways into a saved fight."""
