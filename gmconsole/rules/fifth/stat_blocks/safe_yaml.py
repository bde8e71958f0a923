"""YAML as plain strings, lists and tables. Tags, aliases and deep nesting are refused."""

from collections.abc import Hashable
from typing import Any

import yaml

from gmconsole.i18n import Refusal, _

MAX_DEPTH = 20
MAX_LENGTH = 200_000


class _Loader(yaml.BaseLoader):
    """A key may be repeated: lists are then joined, and of other values the last counts."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.overridden: list[str] = []

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        table: dict[Hashable, Any] = {}
        for key_node, value_node in node.value:
            key, value = str(self.construct_object(key_node)), self.construct_object(value_node)
            earlier = table.get(key)
            if isinstance(earlier, list) and isinstance(value, list):
                value = earlier + value
            elif earlier and value and earlier != value:
                self.overridden.append(key)
            table[key] = value or earlier or ""
        return table


def load_yaml(text: str) -> tuple[object, list[str]]:
    """The document, and the keys that were given twice with different values."""
    if len(text) > MAX_LENGTH:
        raise Refusal(_("It is longer than {most} characters: shorten it.", most=MAX_LENGTH))
    try:
        _check_plain(text)
        loader = _Loader(text)
        return loader.get_single_data(), loader.overridden
    except yaml.YAMLError as error:
        line = (
            error.problem_mark.line + 1
            if isinstance(error, yaml.MarkedYAMLError) and error.problem_mark
            else 1
        )
        raise Refusal(
            _("Its line {line} is not valid YAML: put text that holds a colon in quotes.", line=line)
        ) from None


def _check_plain(text: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.BaseLoader):
        if isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None):
            raise Refusal(_("It uses a YAML alias or tag, which is not read: write the value out."))
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise Refusal(_("It is nested too deeply to be a stat block."))
