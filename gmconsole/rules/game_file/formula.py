"""Formulas of whole numbers: read once into a checked tree, and then evaluated by simpleeval.

Only the tokens of the grammar reach Python's parser, with each name replaced by a placeholder. So a key may be
any word, and a formula has no way to spell a string, an attribute or a call of its own.
"""

import ast
import operator
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from simpleeval import SimpleEval

from gmconsole.dice.limits import MAX_DEPTH
from gmconsole.i18n import N_, Refusal, _, unknown
from gmconsole.model.limits import MAX_NUMBER

MAX_FORMULA = 500
_MAX_NESTING = MAX_FORMULA // 2
"""The longest sum nests this deep. Only a row of signs could go deeper, and it would overflow the stack."""

Lookup = Callable[[str], int]
"""Gives the number that a name stands for."""

_TOKEN = re.compile(
    r"""\s*(?: (?P<name>[^\W\d]\w*(?:\.[^\W\d]\w*){0,2})
             | (?P<number>[0-9]+(?![\w.]))
             | (?P<sign>//|[<>=!]=|\*(?!\*)|[-+%<>(),])
             | (?P<other>\*\*|[\w.]+|\S) )""",
    re.VERBOSE,
)
_PLACEHOLDER = re.compile("_[0-9]+")
_FUNCTIONS = {"min": min, "max": max, "abs": abs}
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_NODES = (ast.Name, ast.Constant, ast.UnaryOp, ast.BinOp, ast.BoolOp, ast.Compare, ast.IfExp, ast.Call)


class Addend(NamedTuple):
    """One term of a formula's outermost sum."""

    sign: int
    name: str
    """Empty unless the term is a name alone."""
    text: str
    """How the log calls it. It is empty for a plain number."""
    node: ast.expr
    placeholders: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """What its placeholders stand for."""
    branches: "tuple[tuple[Addend, ...], tuple[Addend, ...]] | None" = None
    """The terms of A and of B in `A if TEST else B`. The addend itself is then TEST."""


class Formula:
    """
    >>> Formula("4 * level + def").value({"level": 3, "def": 2}.__getitem__)
    14
    """

    def __init__(self, text: str) -> None:
        """Refuses whatever is outside the grammar."""
        if len(text) > MAX_FORMULA:
            raise Refusal(_("The formula is too long: keep it within {most} characters.", most=MAX_FORMULA))
        self.text = " ".join(text.split())
        self._placeholders: dict[str, str] = {}
        """The name that each one stands for."""
        self._tree = self._parse(" ".join(self._tokens()))
        self.names = tuple(dict.fromkeys(self._placeholders.values()))
        self._terms = tuple(self._addends(self._tree, 1))
        self._has_branches = any(it.branches for it in self._terms)
        self._constant = int(self.text) if self.text.isdecimal() and int(self.text) <= MAX_NUMBER else None

    def __str__(self) -> str:
        return self.text

    def check_names(self, known: Mapping[str, object]) -> None:
        for name in self.names:
            if name not in known:
                raise unknown(name, N_("name"), known)

    def value(self, lookup: Lookup) -> int:
        if self._constant is not None:
            return self._constant
        return _value(self, *map(lookup, self.names))

    def terms(self, lookup: Lookup) -> Sequence[Addend]:
        """The terms of the sum, with the branch that applies in the place of each `A if TEST else B`."""
        return self._chosen(self._terms, lookup) if self._has_branches else self._terms

    def _chosen(self, addends: Sequence[Addend], lookup: Lookup) -> list[Addend]:
        terms = []
        for it in addends:
            terms += self._chosen(it.branches[not self.value_of(it, lookup)], lookup) if it.branches else [it]
        return terms

    def value_of(self, addend: Addend, lookup: Lookup) -> int:
        if addend.name:
            return addend.sign * lookup(addend.name)
        if type(addend.node) is ast.Constant and isinstance(addend.node.value, int):
            return addend.sign * addend.node.value
        numbers = tuple(map(lookup, addend.names))
        try:
            return self.within_limits(addend.sign * _evaluated(addend.node, addend.placeholders, numbers))
        except ZeroDivisionError:
            raise Refusal(
                _("The formula “{formula}” divides by zero: change it, or the values in it.", formula=self)
            ) from None

    def within_limits(self, number: int) -> int:
        if abs(number) > MAX_NUMBER:
            raise Refusal(
                _("The formula “{formula}” goes past {most}: make it smaller.", formula=self, most=MAX_NUMBER)
            )
        return number

    def _tokens(self) -> Iterator[str]:
        depth, wants_value = 0, True
        for found in _TOKEN.finditer(self.text):
            token, following = found[0].strip(), self.text[found.end() :].lstrip()
            depth += (token == "(") - (token == ")")
            if depth > MAX_DEPTH:
                raise Refusal(_("The brackets go too deep: use {most} levels at most.", most=MAX_DEPTH))
            if found["other"]:
                raise _outside_the_grammar(token)
            is_function = token in _FUNCTIONS and following.startswith("(")
            is_negation = token == "not" and bool(re.match(r"[\w(]", following))
            if found["name"] and wants_value and not (is_function or is_negation):
                self._placeholders[placeholder := f"_{len(self._placeholders)}"] = token
                token = placeholder
                wants_value = False
            elif found["name"] and not wants_value and token not in ("and", "or", "if", "else"):
                raise self._unreadable()
            else:
                wants_value = not found["number"] and token != ")"
            yield str(int(token)) if found["number"] else token

    def _parse(self, python: str) -> ast.expr:
        try:
            tree = ast.parse(python, mode="eval").body
        except SyntaxError:
            raise self._unreadable() from None
        self._check(tree, 1)
        return tree

    def _check(self, node: ast.expr, depth: int) -> None:
        if not isinstance(node, _NODES) or depth > _MAX_NESTING:
            raise self._unreadable()
        if isinstance(node, ast.Call):
            name = node.func.id if isinstance(node.func, ast.Name) else ""
            if name in self._placeholders:
                raise unknown(self._placeholders[name], N_("function"), _FUNCTIONS)
            if name not in _FUNCTIONS or not node.args or (name == "abs") != (len(node.args) == 1):
                raise self._unreadable()
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.expr):
                self._check(child, depth + 1)

    def _addends(self, node: ast.expr, sign: int) -> Iterator[Addend]:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub):
            yield from self._addends(node.left, sign)
            yield from self._addends(node.right, sign if isinstance(node.op, ast.Add) else -sign)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            yield from self._addends(node.operand, -sign)
        elif isinstance(node, ast.Constant):
            yield Addend(sign, "", "", node)
        elif isinstance(node, ast.IfExp):
            branches = tuple(self._addends(node.body, sign)), tuple(self._addends(node.orelse, sign))
            yield self._addend(node.test, 1)._replace(branches=branches)
        else:
            yield self._addend(node, sign)

    def _addend(self, node: ast.expr, sign: int) -> Addend:
        python = ast.unparse(node)
        text = _PLACEHOLDER.sub(lambda found: self._placeholders[found[0]], python)
        # After its amount, "+4 2 * brawn" is hard to read, and "+4 brawn×2" is not.
        text = re.sub(r"^([0-9]+) \* ([\w.]+)$", r"\2×\1", text)
        placeholders = tuple(_PLACEHOLDER.findall(python))
        names = tuple(self._placeholders[it] for it in placeholders)
        return Addend(sign, text if isinstance(node, ast.Name) else "", text, node, placeholders, names)

    def _unreadable(self) -> Refusal:
        return Refusal(
            _(
                "Cannot read “{text}” as a formula: write it like 4 * level + might, or max(1, body // 2).",
                text=self.text[:60],
            )
        )


@lru_cache(maxsize=4096)
def _value(formula: Formula, *numbers: int) -> int:
    """`numbers` are those of its names. The simulator asks for the same few again and again."""
    lookup = dict(zip(formula.names, numbers, strict=True)).__getitem__
    return formula.within_limits(sum(formula.value_of(addend, lookup) for addend in formula.terms(lookup)))


@lru_cache(maxsize=4096)
def _evaluated(node: ast.expr, placeholders: tuple[str, ...], numbers: tuple[int, ...]) -> int:
    evaluator = SimpleEval(_OPERATORS, _FUNCTIONS, dict(zip(placeholders, numbers, strict=True)))
    evaluator.nodes = {kind: evaluator.nodes[kind] for kind in _NODES}
    return int(evaluator.eval("", previously_parsed=node))


def _outside_the_grammar(token: str) -> Refusal:
    if token in ("/", "="):
        return Refusal(_("A formula has no “{sign}”: write {instead}.", sign=token, instead=token * 2))
    if re.fullmatch(r"(?i)[0-9]*d[0-9f]+", token):
        return Refusal(
            _(
                'A formula holds no dice: on the sheet write { dice = "{dice}" }, or put them in a roll.',
                dice=token[:20],
            )
        )
    return Refusal(
        _(
            "A formula cannot hold “{part}”: use whole numbers, names, + - * // % and comparisons.",
            part=token[:40],
        )
    )
