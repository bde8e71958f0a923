"""Topics on how a game is played: its numbered rules, its commands and its options."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from gmconsole.commands.game import Article, Game
from gmconsole.commands.on_screen import line_on_screen
from gmconsole.commands.verb import Flag, Param, Verb
from gmconsole.engine.scene import Scene
from gmconsole.engine.schema.fields import Option
from gmconsole.engine.schema.value_types import Name
from gmconsole.i18n import _, fill, quote, translate
from gmconsole.i18n.language import in_every_language
from gmconsole.i18n.names import names_of, typed_name, typed_names
from gmconsole.lookup.topic import Page, Topic
from gmconsole.model.state import State


def rule_topics(game: Game) -> Iterator[Topic]:
    numbers = {name.replace("-", "_"): value for name, value in game.numbers.items()}
    for rule in game.rule_pages():
        number, label = rule["number"], _("rule {n}", n=rule["number"])
        text = fill(translate(rule["text"]), numbers)
        page = partial(
            Page, text, (), line_on_screen(game, rule.get("example", "")), rule.get("origin", "house")
        )
        names = (*in_every_language(rule["title"]), *rule.get("aka", ()), str(number))
        about = " ".join([label, "rule", *(fill(it, numbers) for it in in_every_language(rule["text"]))])
        yield Topic("rule", _heading(rule["title"]), label, page, names, about, rule=number)


def article_topics(game: Game) -> Iterator[Topic]:
    for article in game.articles():
        names = (*in_every_language(article.title), *article.names)
        about = " ".join([*in_every_language(article.label), translate(article.text)])
        title, label, page = (
            _heading(article.title),
            translate(article.label),
            partial(_article_page, article),
        )
        word = quote(article.title) if article.command else ""
        yield Topic("article", title, label, page, names, about, article.command, word=word)


def command_topics(game: Game, scene: Scene) -> Iterator[Topic]:
    for verb in game.all_verbs:
        parts = _parts_of(verb) if verb in game.verbs else ()
        # The names that it suggests, such as the usual conditions, lead to it too.
        names = (it for word in verb.words if isinstance(word.kind, Name) for it in word.kind.choices(scene))
        about = " ".join([translate(verb.summary), *parts, *names])
        page = partial(_command_page, game, verb)
        yield Topic(
            "command",
            verb.name,
            _("command"),
            page,
            (*verb.aka, *names_of(verb.name)),
            about,
            f"{verb.name} ",
        )


def option_topics(game: Game, state: State) -> Iterator[Topic]:
    for option in game.all_options:
        page = partial(_option_page, option, state.options.get(option.key, option.choices[0]))
        about = " ".join([translate(option.summary), *option.choices, _("option")])
        yield Topic(
            "option",
            option.key,
            _("option"),
            page,
            (f"option {option.key}", *names_of(option.key)),
            about,
            f"option {option.key}=",
        )


def _article_page(article: Article) -> Page:
    example = f"effect g2 {quote(article.title)}" if article.command == "effect " else ""
    return Page(
        translate(article.text), [(translate(label), value) for label, value in article.facts], example
    )


def _heading(title: str) -> str:
    title = translate(title)
    return title[:1].upper() + title[1:]


def _parts_of(verb: Verb) -> list[str]:
    parts: list[Param | Flag] = [*verb.keys, *verb.flags]
    return [name for part in parts for name in (part.key, *part.aka)]


def _command_page(game: Game, verb: Verb) -> Page:
    sheet = {field.label for field in game.fields}
    keys = (key for key in verb.keys if key.summary not in sheet)
    facts, words = [], game.vocabulary(verb)
    for summary, alike in groupby(keys, lambda key: translate(key.summary)):
        names = [f"{words.key_on_screen(key.key)}=" for key in alike]
        is_one = len(names) == 1 or not summary
        facts.append((names[0], summary) if is_one else (f"{names[0]} …", f"{summary}: {' '.join(names)}"))
    facts += [(typed_name(flag.key), translate(flag.summary)) for flag in verb.flags]
    if verb.rolls:
        facts.append((_("real dice"), " ".join(f"{words.key_on_screen(name)}=" for name in verb.rolls)))
    if others := dict.fromkeys(filter(None, (verb.letter, *verb.aka, *typed_names(verb.name)))):
        facts.append((_("also"), ", ".join(others)))
    if verb.rule:
        facts.append((_("see"), _("rule {n}", n=verb.rule)))
    return Page(
        f"{translate(verb.summary)}\n\n{verb.usage()}",
        [it for it in facts if it[1]],
        line_on_screen(game, verb.example),
    )


def _option_page(option: Option, now: str) -> Page:
    facts = [(_("choices"), ", ".join(option.choices)), (_("now"), now)]
    facts += [(choice, translate(effect)) for choice, effect in option.effects.items()]
    if option.rule:
        facts.append((_("see"), _("rule {n}", n=option.rule)))
    other = next((choice for choice in option.choices if choice != now), now)
    return Page(translate(option.summary), facts, f"option {option.key}={other}", option.origin)
