"""Readers of files from elsewhere, which give entries for the library."""
