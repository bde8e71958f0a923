"""Past these the answer is a refusal. Those of the dice are in `gmconsole.dice.notation`."""

MAX_COMBATANTS = 500
MAX_NAME = 80
MAX_COMMAND = 2_000
MAX_NUMBER = 1_000_000
YEAR_IN_DAYS = 365
YEAR_IN_WEEKS = 52
DAY_IN_MINUTES = 24 * 60
YEAR_IN_MINUTES = YEAR_IN_DAYS * DAY_IN_MINUTES
