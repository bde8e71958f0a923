"""The ways of taking turns: in rounds, or by a clock."""
