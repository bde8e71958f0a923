"""Reading a fight without changing it: odds, simulation, the summary and the players' view."""
