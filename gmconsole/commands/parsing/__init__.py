"""From a line of text to a `Command`. Start at `parser`."""
