"""A whole game in one TOML file. `reader` checks the file into a `definition`, and `game` plays that."""
