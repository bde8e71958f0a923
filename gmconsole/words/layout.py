"""Keys pressed on another keyboard layout, read as the Latin keys in the same places."""

_RUSSIAN = str.maketrans("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`")
# The digit row of AZERTY without shift. Its 6 gives a hyphen.
_FRENCH_DIGITS = str.maketrans("&é\"'(-è_çà", "1234567890")


def latin_twin(text: str) -> str:
    """
    >>> latin_twin("П2")
    'g2'
    """
    return text.lower().translate(_RUSSIAN)


def handle_twin(text: str) -> str:
    """A handle typed on a Russian layout, or on a French one without shift for its number."""
    text = latin_twin(text)
    return text[:1] + text[1:].translate(_FRENCH_DIGITS)
