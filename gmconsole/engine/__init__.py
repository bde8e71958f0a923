"""What the rules work on while a command is decided: the scene, its fighters, effects and turns."""
