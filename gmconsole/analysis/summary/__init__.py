"""What happened in a fight: tallies, the report on them, and exports."""
