"""The ways of taking turns: in rounds (by initiative, by sides or by choice), or by a clock."""
