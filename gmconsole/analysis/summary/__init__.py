"""What happened in a fight: tallies, the report on them, exports and the recap."""
