"""One step, told again in new events. What no method here passes on does not reach the players."""

from gmconsole.analysis.player_view.audience import Audience
from gmconsole.engine.effects import SHAKING_OFF
from gmconsole.i18n import N_
from gmconsole.model import events as ev
from gmconsole.model.state import PARTY
from gmconsole.model.step import Step

_ROLL = N_("{who} rolls {total} ({what})")
_PARTY_ROLL = N_("The party rolls {total} ({what})")
_DICE = N_("dice")
_BLOW = N_("{who} → {target}")
_HURT = N_("{who} is hurt")
_UNHARMED = N_("{who} is unharmed")
_ABILITY = N_("{who} does something")
_EFFECT = N_("{who}: {effect}")


def retell(step: Step, audience: Audience) -> tuple[ev.Event, ...]:
    """`audience` must have followed the fight up to and including `step`."""
    retelling = _Retelling(audience)
    for event in step.events:
        retelling.hear(event)
    return tuple(retelling.events)


class _Retelling:
    def __init__(self, audience: Audience) -> None:
        self._audience = audience
        self.events: list[ev.Event] = []
        self._offstage = False
        """The deed under way is the GM's secret: of it, only harm to those in sight is told."""
        self._muted = False
        """The GM's last line was about a secret effect, so a verdict on it is secret too."""
        self._secret_check = False
        """The next headline is a check against a secret effect."""
        self._subjects: list[str] = []
        """Whom the GM's last line was about, for a verdict that names nobody."""
        self._speaker = ""
        """Whose deed or roll the players' last line is, so that a blow's verdict can follow it."""
        self._actor = ""
        """Whose deed the players' last headline is."""

    def hear(self, event: ev.Event) -> None:
        match event:
            case ev.Told():
                self._told(event)
            case ev.Rolled():
                self._rolled(event)
            case ev.Struck():
                self._struck(event)
            case ev.Hurt():
                self._hurt(event)
            case ev.Changed():
                self._changed(event)
            case ev.Joined() if self._audience.is_party(event.who):
                handle = self._audience.handles[event.who]
                self.events.append(ev.Joined(handle, self._audience.names[event.who], PARTY))
            case ev.Turned():
                self._offstage = self._secret_check = False
                if event.how in ("begun", "resumed") and self._audience.sees(event.who):
                    self._say(ev.Turned(self._audience.handles[event.who], event.how))
            case ev.RoundBegun() | ev.PhaseBegun() | ev.ClockMoved():
                self._offstage = False
                self.events.append(event)

    def _say(self, event: ev.Event, speaker: str = "") -> None:
        self.events.append(event)
        self._speaker, self._muted = speaker, False
        if isinstance(event, ev.Told) and event.tone == "head":
            self._actor = speaker

    def _in_sight(self, *handles: str) -> bool:
        return all(map(self._audience.sees, handles))

    def _told(self, told: ev.Told) -> None:
        audience = self._audience
        named = [handle for key, handle in told.who.items() if key != "anchor"]
        if named or told.tone == "head":
            self._subjects = named
        effect = told.terms.get("effect")
        is_secret = bool(effect) and not audience.sees_effect(told.who.get("who", ""), effect or "")
        if told.tone == "head":
            self._offstage = is_secret or self._secret_check or not (told.public and self._in_sight(*named))
            self._secret_check = is_secret and told.text == SHAKING_OFF
        if told.tone != "verdict":
            self._muted = is_secret
        if self._offstage or self._muted or is_secret or not told.public:
            return
        if not self._in_sight(*self._subjects, *told.who.values()) or (
            told.tone == "verdict" and not self.events
        ):
            return
        who = {key: audience.handles[handle] for key, handle in told.who.items() if key != "anchor"}
        speaker = {"head": next(iter(named), ""), "verdict": self._speaker}.get(told.tone, "")
        if self._lets_slip(told):
            if told.tone == "head":
                self._say_vaguely(told, who)
        elif not _has_number(told) or all(map(audience.is_party, self._subjects)):
            self._say(
                ev.Told(told.text, told.plural, told.tone, True, "", who, told.terms, told.values), speaker
            )
        elif told.tone == "head" and effect and "who" in who:
            self._say(ev.Told(_EFFECT, "", "head", True, "", who, {"effect": effect}))

    def _say_vaguely(self, told: ev.Told, who: dict[str, str]) -> None:
        """A headline without the secret in it, so that the rolls under it still have one."""
        self._speaker = ""
        if who.keys() == {"who", "target"}:
            self._say(ev.Told(_BLOW, "", "head", True, "", who), told.who["who"])
        elif "who" in who and self._names_foes_own(told):
            self._say(ev.Told(_ABILITY, "", "head", True, "", {"who": who["who"]}), told.who["who"])

    def _names_foes_own(self, told: ev.Told) -> bool:
        """An effect may share the name of the ability that caused it, and is seen all the same."""
        audience, bearer = self._audience, told.who.get("who", "")
        words = (
            it for key, it in _words(told).items() if key != "effect" or not audience.has_borne(bearer, it)
        )
        return any(audience.names_foes_own(who, word) for word in words for who in self._subjects)

    def _lets_slip(self, told: ev.Told) -> bool:
        if "side" in told.terms and not self._audience.sees_side(told.terms["side"]):
            return True
        return self._names_foes_own(told) or any(map(self._is_secret, _words(told).values()))

    def _is_secret(self, text: str) -> bool:
        return self._audience.secret_words.are_in(text) or self._audience.names_secret_effect(
            text, self._subjects
        )

    def _rolled(self, roll: ev.Rolled) -> None:
        """Totals only: faces or modifiers would be missing just where the GM typed a sum."""
        if self._muted and roll.name.startswith("bleed"):
            return
        is_initiative = ":" in roll.name
        if roll.who:
            self._subjects = [roll.who]
        terms, values = {"what": _DICE if self._is_secret(roll.label) else roll.label}, {"total": roll.total}
        if roll.name.partition("#")[0] == f"side:{PARTY}" and self._audience.sees_side(PARTY):
            self._say(ev.Told(_PARTY_ROLL, public=True, terms=terms, values=values))
        elif self._audience.is_party(roll.who) and (is_initiative or not self._offstage):
            who = {"who": self._audience.handles[roll.who]}
            self._say(ev.Told(_ROLL, public=True, who=who, terms=terms, values=values), roll.who)

    def _struck(self, blow: ev.Struck) -> None:
        self._subjects = [blow.who, blow.target]
        if not self._in_sight(*self._subjects):
            self._offstage = True
            return
        who, target = (self._audience.handles[handle] for handle in self._subjects)
        is_a_save = self._speaker == self._actor == blow.target
        if not (self._speaker == blow.who or is_a_save or blow.unopposed):
            self._say(ev.Told(_BLOW, public=True, who={"who": who, "target": target}))
        self._say(ev.Struck(who, target, blow.landed, blow.verdict, unopposed=blow.unopposed))

    def _hurt(self, hurt: ev.Hurt) -> None:
        audience = self._audience
        self._subjects = [hurt.who]
        if not audience.sees(hurt.who) or (self._offstage and not hurt.amount):
            return
        # Harm from offstage needs a headline, or it would read as part of the last deed in sight.
        stands_apart, self._offstage = self._offstage and bool(self.events), False
        who, is_party = audience.handles[hurt.who], audience.is_party(hurt.who)
        if stands_apart or not is_party:
            tone: ev.Tone = "head" if stands_apart else "detail"
            self._say(ev.Told(_HURT if hurt.amount else _UNHARMED, "", tone, True, "", {"who": who}))
        if is_party:
            self._say(ev.Hurt(who, hurt.amount, audience.handles[hurt.by] if audience.sees(hurt.by) else ""))

    def _changed(self, change: ev.Changed) -> None:
        """For the summary: who fell, and how the party fares."""
        vigour = change.vigour if self._audience.is_party(change.who) else None
        if self._audience.sees(change.who) and (change.status or vigour is not None):
            self.events.append(
                ev.Changed(self._audience.handles[change.who], status=change.status, vigour=vigour)
            )


def _words(told: ev.Told) -> dict[str, str]:
    return {key: it for key, it in {**told.values, **told.terms}.items() if isinstance(it, str)}


def _has_number(told: ev.Told) -> bool:
    return any(sign.isdigit() for value in told.values.values() for sign in str(value))
