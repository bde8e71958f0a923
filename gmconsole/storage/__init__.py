"""The GM's files: saves, the library, house tables and settings."""
