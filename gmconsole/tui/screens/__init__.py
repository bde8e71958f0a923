"""The screens and dialogs, each built on `gmconsole.tui.view`."""
