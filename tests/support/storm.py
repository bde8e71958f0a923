"""How hard the seeded random tests try. `GMCONSOLE_STORM=20` makes each of them twenty times as long."""

import os

STRENGTH = int(os.environ.get("GMCONSOLE_STORM", "1"))


def seeds(count):
    return range(count * STRENGTH)
