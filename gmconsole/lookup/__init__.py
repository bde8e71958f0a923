"""One search over rules, tables, commands, the library and the combatants."""
