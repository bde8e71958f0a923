"""The `amend` command, which replaces an earlier step. Start at `amender`."""
