"""The keys that edit a line of text, in the command bar and in every text field."""

from textual.binding import Binding

from gmconsole.i18n import N_

TEXT_BINDINGS = [
    Binding(keys, action, show=False, id=f"text.{name}", tooltip=tooltip)
    for name, keys, action, tooltip in (
        ("left", "left", "cursor_left", N_("Move left")),
        ("right", "right", "cursor_right", N_("Move right")),
        ("word_left", "ctrl+left", "cursor_left_word", N_("Move a word to the left")),
        ("word_right", "ctrl+right", "cursor_right_word", N_("Move a word to the right")),
        ("start", "home,ctrl+a", "home", N_("Move to the start")),
        ("end", "end,ctrl+e", "end", N_("Move to the end")),
        ("delete_left", "backspace", "delete_left", N_("Delete the letter on the left")),
        ("delete_right", "delete,ctrl+d", "delete_right", N_("Delete the letter on the right")),
        ("delete_word", "ctrl+w", "delete_left_word", N_("Delete a word")),
        ("delete_to_start", "ctrl+u", "delete_left_all", N_("Delete to the start")),
        ("delete_to_end", "ctrl+k", "delete_right_all", N_("Delete to the end")),
    )
]
