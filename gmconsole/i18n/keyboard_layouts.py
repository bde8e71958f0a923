"""Keys pressed on another keyboard layout, read as the Latin keys in the same places."""

_RUSSIAN = str.maketrans("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`")
_RUSSIAN_TWINS = {latin: russian for russian, latin in _RUSSIAN.items()}
_UKRAINIAN = str.maketrans("іїє", "s]'")
_GREEK = str.maketrans("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm")
_LATIN_TWINS = _RUSSIAN | _UKRAINIAN | _GREEK
# The digit row of AZERTY without shift. Its 6 gives a hyphen.
_FRENCH_DIGITS = str.maketrans("&é\"'(-è_çà", "1234567890")
# What the key of each sign gives on a Russian or French layout, or without shift.
_SIGNS = {".": "/", ",": "?", ";": ":", "=": "+"}


def latin_twin(text: str) -> str:
    """Text in small letters, as the same keys would type it on a US keyboard.

    >>> latin_twin("П2"), latin_twin("γ2")
    ('g2', 'g2')
    """
    return text.lower().translate(_LATIN_TWINS)


def russian_twin(text: str) -> str:
    """Text in small letters, as the same keys would type it on a Russian keyboard.

    >>> russian_twin("fnfrf")
    'атака'
    """
    return text.lower().translate(_RUSSIAN_TWINS)


def digit_twin(text: str) -> str:
    """The digits that the same keys of a French keyboard give with shift.

    >>> digit_twin("é(")
    '25'
    """
    return text.translate(_FRENCH_DIGITS)


def sign_twin(key: str) -> str:
    """The sign that a key was pressed for, where what it sent means nothing.

    >>> sign_twin(latin_twin("Ж")), sign_twin("."), sign_twin("n")
    (':', '/', 'n')
    """
    return _SIGNS.get(key, key)


def handle_twin(text: str) -> str:
    """A handle typed on a Russian or Greek layout, or on a French one without shift for its number."""
    text = latin_twin(text)
    return text[:1] + digit_twin(text[1:])
