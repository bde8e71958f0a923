"""The players' view: a new state and new events, built only from what the players may know."""
