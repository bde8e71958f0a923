"""The screen. It knows no game by name."""
