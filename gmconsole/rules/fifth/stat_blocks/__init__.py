"""Reading fifth-edition stat blocks, in the wording of 2014 and of 2024.

An adapter for each format gives a `StatBlock`, which is still text. `creature.read_creature` makes that an entry:
`sheet` reads its figures, and `abilities` its traits and actions, with the help of the readers of prose.
"""
