"""State and events as text: the log, JSON, charts and columns."""
