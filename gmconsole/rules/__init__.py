"""The games. Each is a package found through the `gmconsole.rules` entry point, and built from `kit`."""
