"""A fight to test on, through its public door."""

from gmconsole import Fight


class Table:
    """
    table = Table("ryf", "add Ana", "add Orc")
    table.do("damage Orc 5")
    assert table["Orc"]["hp"] == 15
    """

    def __init__(self, rules, *commands, seed=1, path=None):
        self.fight = Fight.new(rules, seed=seed, path=path)
        self.outcome = None
        self.do(*commands)

    def do(self, *commands):
        for command in commands:
            self.outcome = self.fight.execute(command)
            assert self.outcome.ok, f"{command}: {self.outcome.error}"
        return self

    def refuses(self, command, saying=""):
        """The command is refused with those words in its reason, and changes nothing."""
        before = self.fight.state
        outcome = self.fight.execute(command)
        assert not outcome.ok, f"{command} was accepted: {outcome.log}"
        assert saying in outcome.error, outcome.error
        assert self.fight.state == before
        return outcome.error

    @property
    def state(self):
        return self.fight.snapshot()

    @property
    def log(self):
        """Of the last command."""
        return "\n".join(self.outcome.log)

    def __getitem__(self, name):
        """A combatant's JSON with its stats beside the rest, and its effects as {name: rounds}."""
        (who,) = (who for who in self.state["combatants"] if who["name"] == name)
        return {**who["stats"], **who, "effects": {it["name"]: it["rounds"] for it in who["effects"]}}
