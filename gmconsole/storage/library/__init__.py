"""The GM's own characters, creatures and parties."""
