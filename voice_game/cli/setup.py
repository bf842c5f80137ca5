"""`setup`: fetch, check and repair the models."""

from argparse import Namespace
from contextlib import closing

from voice_game import folders
from voice_game.app.household import household_for
from voice_game.app.render_ahead import EXTENTS, render_ahead
from voice_game.cli.launching import offer_launcher
from voice_game.errors import GameError
from voice_game.messages import Message
from voice_game.output import show, tell_adult
from voice_game.provision import registry, speed
from voice_game.provision.catalogue import catalogue


def setup(arguments: Namespace) -> None:
    known, source = catalogue(), arguments.source
    if unknown := [name for name in arguments.model if name not in known]:
        raise GameError(Message("cli.no_such_model", unknown=unknown[0], known=list(known)))
    if source and not source.is_dir():
        raise GameError(Message("cli.not_a_folder", source=source))
    household, models = household_for(arguments, plays_voices=False), folders.models()
    household.tell_notices()
    if arguments.first_game:
        household.engines.fetch_first_models()
        return
    asked = [known[name] for name in arguments.model]
    engines = household.engines
    if arguments.ahead == "all":
        for name in (name for name, voice in registry.voices().items() if voice.is_slow):
            speed.use_however_slow(models, name)
    engines.install(list(dict.fromkeys((*engines.wanted_models(), *asked))), source)
    for other in household.in_every_language[1:]:
        other.engines.install(other.engines.wanted_models(), source)
    if missing := [model.name for model in asked if not (models / model.name).is_dir()]:
        raise GameError(Message("cli.not_installed", missing=missing[0]))
    with closing(household.engines.ears()) as ears:
        ears.warm_up().result()
        for notice in ears.notices:
            tell_adult(notice)
    if arguments.ahead in EXTENTS:
        render_ahead(household, EXTENTS[arguments.ahead])
    show(Message("cli.ready", models=models))
    offer_launcher(household.language)
