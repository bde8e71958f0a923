"""No message is missing or stale in any language. `python -m tests.tools.messages` updates the catalogs."""

import ast
import gettext

import pytest

from gmconsole.i18n.language import PLACEHOLDER
from tests.tools import messages

EVERY_CATALOG = [(domain, code) for domain in messages.domains() for code in messages.TRANSLATED]


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


@pytest.mark.parametrize(("domain", "code"), EVERY_CATALOG)
def test_the_catalog_has_exactly_the_messages_in_use_and_is_compiled(domain, code):
    catalog = messages.read_catalog(domain, code)
    assert {it.id for it in catalog if it.id and not it.context} == set(messages.messages(domain))
    assert {it.id for it in catalog if it.context} == set(messages.typed_words(domain))
    assert [message.id for message in messages.untranslated(catalog)] == []
    with messages.catalog_path(domain, code).with_suffix(".mo").open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for message in filter(lambda message: message.id, catalog):
        assert list(messages.faults(message)) == [], message.id
        if message.pluralizable:
            assert {compiled.ngettext(*message.id, n) for n in (1, 2, 5)} == set(message.string)
        elif message.context:
            assert compiled.pgettext(message.context, message.id) == message.string
        else:
            assert compiled.gettext(message.id) == message.string


@pytest.mark.parametrize("domain", messages.domains())
def test_every_placeholder_is_given_a_value(domain):
    for path in messages.source_files(domain):
        for call, message in messages.calls_in(path):
            given = {keyword.arg for keyword in call.keywords}
            fills_later = isinstance(call.func, ast.Name) and call.func.id in ("N_", "plural")
            if given and None not in given and not fills_later:
                needed = set(PLACEHOLDER.findall(forms(message)[-1]))
                assert needed <= given | ({"n"} if isinstance(message, tuple) else set()), (
                    f"{path}:{call.lineno}"
                )
