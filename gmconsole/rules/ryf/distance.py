"""Distances, and the difficulty of a shot (rule 12)."""

import re

from gmconsole.rules.kit import (
    N_,
    Act,
    Either,
    Fighter,
    Item,
    Kind,
    ListOf,
    Param,
    Parts,
    Refusal,
    Row,
    Scene,
    _,
    fold,
)

_BANDS = ("short", "medium", "long")
_METRES = re.compile(r"|m|met(re|er|ro)s?|м|метр(а|ов)?")
_SQUARES = re.compile(r"sq|squares?|casillas?|cases?|кл|клет(ка|ку|ки|ок)")


class Metres(Kind):
    """A distance in metres or in squares. It reads as metres, which may have decimals, and so it is kept as text."""

    hint = "METRES"

    def read(self, text: str, scene: Scene) -> str:
        found = re.fullmatch(r"([0-9]{1,4}(?:[.,][0-9]{1,2})?) ?(\D*)", fold(text))
        is_squares = bool(found and _SQUARES.fullmatch(found[2]))
        if not found or not (is_squares or _METRES.fullmatch(found[2])):
            raise Refusal(
                _("Cannot read “{text}” as a distance: write it like 6, 4.5 or 4 squares.", text=text[:40])
            )
        metres = float(found[1].replace(",", "."))
        return f"{metres * scene.number('square') / 100 if is_squares else metres:g}"


class Stride(Metres):
    """The distance of a move, whose unit may be a word of its own."""

    spans = True


class _Range(Either):
    def read(self, text: str, scene: Scene) -> str:
        band, metres = self.kinds
        return str((metres if text.lstrip("+-")[:1].isdigit() else band).read(text, scene))


RANGE = Param(
    "range",
    _Range(Item("distances", N_("distance"), "BAND"), Metres()),
    N_("how far the shot goes; short if left out"),
    aka=("alcance", "distancia"),
)
COVER = Param(
    "cover",
    ListOf(Item("cover", N_("cover"), "COVER")),
    N_("what makes the target harder to shoot"),
    aka=("cobertura",),
)


def difficulty(act: Act, weapon: Row, target: Fighter) -> Parts:
    """The distance and all cover. The target's defence plays no part."""
    tables = act.scene.tables
    rows = [_band(act, weapon), *(tables.row("cover", cover) for cover in act.words("cover"))]
    parts: dict[str, int] = {row.label: row["difficulty"] for row in rows}
    if shield := target.item("shield", "shields"):
        parts[shield.label] = shield["cover"]
    return parts


def _band(act: Act, weapon: Row) -> Row:
    tables, given = act.scene.tables, act.word("range") or _BANDS[0]
    if band := tables.find("distances", given):
        return band
    for band_id, reach in zip(_BANDS, weapon.numbers("ranges"), strict=False):
        if float(given) <= reach:
            return tables.row("distances", band_id)
    raise Refusal(
        _(
            "{metres} m is out of range, as the weapon ({weapon}) reaches {most} m: move closer.",
            metres=given,
            weapon=weapon,
            most=max(weapon.numbers("ranges")),
        )
    )
