"""A fight as frozen state and events, and the working copy on which rules decide. No input or output."""
