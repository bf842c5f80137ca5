"""A turn at the first level: pick one of two tunes, and then perhaps make it longer."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from voice_game.conversation.asking import try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Effect, Flow, Say, Show, Sound, say
from voice_game.games.malin.advice import best_ending
from voice_game.games.malin.choices import KEEP, TuneChoice, choices, offer, sparring_move
from voice_game.games.malin.ideas import BASICS, own_line
from voice_game.games.malin.search import way_out
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.describing import (
    as_heard,
    laid_tiles,
    sort_of,
    stolen_tiles,
    tune,
)
from voice_game.games.malin.spoken.levels import note_answer
from voice_game.games.malin.spoken.match import change_match, match_of, player_of
from voice_game.games.malin.spoken.offering import ask_to_go, shuffled
from voice_game.games.malin.spoken.teaching import ideas_known, open_turn, teach_for
from voice_game.games.malin.spoken.view import Card, show, with_hint, with_misfit
from voice_game.games.malin.state import Move
from voice_game.games.malin.tiles import FULL_LINE, JOKER
from voice_game.games.malin.turn import may_end


def beginner_step(context: TurnContext) -> Flow[None]:
    table, player = match_of(context), player_of(context)
    view, turn = table.game.view, table.turn
    if turn != Move() and not (turn.laid and may_end(view, turn)):
        # It was begun in another way, and is no move yet.
        yield from finish_turn(context, best_ending(view, turn))
        return
    reach = ideas_known(context) if turn.laid else (yield from open_turn(context))
    offered = offer(view, turn, reach)
    if not offered:
        # The reason is given once, and not again while nobody can lay anything.
        just_given = table.game.idle_turns > len(view.hands) - len(context.children)
        if not (turn.laid or just_given):
            yield say("malin_stuck", player=player.id)
        yield from finish_turn(context, turn if turn.laid else way_out(view))
        return
    yield from teach_for(context, *(each.turn for each in offered))
    # A child alone needs no telling whose turn it is.
    calling = not turn.laid and len(context.children) > 1
    call = (say("malin_listen", player=player.id),) if calling else ()
    if len(offered) == 1:
        picked = yield from _offer_the_only(context, offered[0], call)
    else:
        picked = yield from _pick(context, offered, choices(view, turn, reach), call)
    yield from _lay(context, picked or offered[0], goes_on=picked is not None)


def sparring_turn(context: TurnContext) -> Flow[None]:
    """The narrator's own turn, or that of a child who has left. Nothing is asked."""
    table, player = match_of(context), player_of(context)
    view = table.game.view
    if table.turn == Move():
        move = sparring_move(view, ideas_known(context))
    else:
        move = best_ending(view, table.turn)
    yield from teach_for(context, move)
    yield show(context)
    if not player.is_narrator:
        yield say("malin_their_turn", player=player.id)
    yield from (say("malin_joker_takes", tile=tile) for tile in stolen_tiles(view, move))
    if not view.board and move.laid:
        line = own_line(move, view.score(move))
        yield say("malin_i_open", sort=sort_of(line.kind, line.tiles))
    else:
        laying = "malin_i_lay_briefly" if player.is_narrator else "malin_i_lay"
        yield from (say(laying, tile=tile) for tile in laid_tiles(move))
    yield from finish_turn(context, move)


def _offer_the_only(
    context: TurnContext, choice: TuneChoice, call: tuple[Sound, ...]
) -> Flow[TuneChoice | None]:
    tiles = (JOKER,) if choice.name == JOKER else laid_tiles(choice.turn)
    shown = show(context, playable=tiles, cards=[replace(_card(context, choice), answer="go")])
    yield shown
    context.asides["hint"] = lambda: _hint(with_hint(shown, "go"), say("malin_hint_only"))
    coming = say("malin_here_comes", tile=choice.name) if len(tiles) == 1 else say("malin_you_open")
    went = yield from ask_to_go(context, (*call, *_tune(choice), coming), tiles)
    return choice if went else None


def _pick(
    context: TurnContext,
    offered: Sequence[TuneChoice],
    every: Sequence[TuneChoice],
    call: tuple[Sound, ...],
) -> Flow[TuneChoice | None]:
    """Any other tile in hand is taken too, and goes in its best place. None is silence."""
    table, player = match_of(context), player_of(context)
    order = offered if table.turn.laid else shuffled(context, offered)
    options = tuple(each.name for each in order)
    named = {each.name: each for each in (*reversed(every), *offered)}
    held = table.game.view.after(table.turn)[1]
    spare = tuple(sorted(set(held) - {*options, JOKER}))
    shown = show(context, playable=options, spare=spare, cards=[_card(context, c) for c in order])
    yield shown
    told = {each.name: _describe(context, each, order) for each in order}
    prompt = tuple(chain(*told.values())) if player.profile.answering == "voice" else ()
    best = max(offered, key=lambda each: each.worth)
    question = Question(
        "longer" if table.turn.laid else "tune",
        player,
        (*call, *prompt),
        options,
        best.name,
        help=(say("malin_help_beginner"),),
        describe=told,
        also=spare,
        reminder=prompt,
    )
    tied = len({each.worth for each in offered}) == 1
    advice = say("malin_hint_same") if tied else say(f"malin_hint_{best.aim}", tile=best.name)
    hinted = options if tied else (best.name,)
    context.asides["hint"] = lambda: _hint(with_hint(shown, *hinted), advice)
    while (answer := (yield from try_to_choose(context, question))) and answer not in named:
        yield with_misfit(shown, answer)
        yield say("malin_not_in_line" if table.turn.laid else "malin_no_place", tile=answer)
        question = replace(question, prompt=prompt)
    context.allow_oops()
    if answer is None:
        yield say("malin_for_you")
        return None
    if not tied:
        note_answer(context, good=named[answer].worth >= best.worth)
    return named[answer]


def _hint(shown: Show, advice: Say) -> Flow[None]:
    yield shown
    yield advice


def _tune(choice: TuneChoice) -> tuple[Effect, ...]:
    return tune(as_heard(choice.turn, choice.line))


def _describe(
    context: TurnContext, choice: TuneChoice, order: Sequence[TuneChoice]
) -> tuple[Sound, ...]:
    """The tune as it would be, what it is good for, and last the word to say."""
    if choice.name == KEEP:
        return (_about_rival(context, f"malin_or_keep_{choice.aim}"),)
    second = choice != order[0]
    if order[0].aim == order[1].aim == "short":
        return *_tune(choice), say("malin_name_or" if second else "malin_name", tile=choice.name)
    adding = "add" if match_of(context).turn.laid else "or" if second else "aim"
    aim = _about_rival(context, f"malin_{adding}_{choice.aim}")
    return *_tune(choice), aim, say("malin_name", tile=choice.name)


def _rival(context: TurnContext) -> Player:
    players = context.evening.players
    return players[(match_of(context).game.player + 1) % len(players)]


def _about_rival(context: TurnContext, key: str) -> Say:
    if not key.endswith(("block", "risk")):
        return say(key)
    rival = _rival(context)
    return say(f"{key}_mine") if rival.is_narrator else say(key, player=rival.id)


def _card(context: TurnContext, choice: TuneChoice) -> Card:
    keeping = choice.name == KEEP
    return Card(
        choice.name,
        sort_of(choice.line.kind, choice.line.tiles),
        as_heard(choice.turn, choice.line),
        None if keeping else choice.turn.laid[-1].tile,
        choice.follower,
        _rival(context).id if choice.aim in ("block", "risk") else None,
        choice.aim == "block",
    )


def _lay(context: TurnContext, choice: TuneChoice, *, goes_on: bool) -> Flow[None]:
    """The reply names what was heard. What came of it is said once the turn is over."""
    table, known = match_of(context), ideas_known(context)
    view, line = table.game.view, choice.line
    change_match(context, turn=choice.turn)
    yield show(context, made=line)
    if choice.name == JOKER:
        yield Effect("steal")
        yield say("malin_joker_takes", tile=stolen_tiles(view, choice.turn)[0])
    if choice.name == KEEP:
        yield say("malin_kept")
    else:
        yield Effect("lay")
        if view.board:
            yield say("malin_laid", tile=choice.turn.laid[-1].tile)
        if not view.board or (known < BASICS and not table.turn.laid):
            yield say("malin_all", sort=sort_of(line.kind, line.tiles))
        if goes_on and view.board and offer(view, choice.turn, known):
            return
    yield from finish_turn(context, choice.turn, _outcome(context, choice))


def _outcome(context: TurnContext, choice: TuneChoice) -> tuple[Say, ...]:
    """A full line and a crossing are cheered at any level."""
    if choice.aim in ("block", "risk", "save"):
        return (_about_rival(context, f"malin_came_{choice.aim}"),)
    size = len(choice.line.tiles)
    if choice.aim == "cross" or size == FULL_LINE:
        return ()
    return (say("malin_came_long" if size == FULL_LINE - 1 else "malin_came_short"),)
