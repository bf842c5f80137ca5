"""A turn at the full level, one question a step, so that "oops" and a saved game go by steps."""

from dataclasses import replace

from voice_game.conversation.asking import try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Flow, Say, Show, say
from voice_game.games.malin import turn as steps
from voice_game.games.malin.advice import next_step, ranked_steals
from voice_game.games.malin.spoken.asides import ready_to_hint
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.match import change_match, match_of, player_of
from voice_game.games.malin.spoken.placing import place_tile, play_for_child, steal_tile
from voice_game.games.malin.spoken.view import show, with_misfit
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER

_SWAP, _DONE, _PASS, _ANOTHER = "swap", "done", "pass", "another-tile"


def full_step(context: TurnContext) -> Flow[None]:
    table = match_of(context)
    if not table.by_side:
        context.offer_change("sides", _tell_sides)
    if table.chosen == _SWAP:
        yield from _exchange(context)
    elif table.chosen == JOKER:
        yield from steal_tile(context)
    elif table.chosen:
        yield from place_tile(context)
    else:
        yield from _choose_tile(context)


def _tell_sides(context: TurnContext) -> Flow[None]:
    change_match(context, by_side=True)
    yield say("malin_sides")


def _choose_tile(context: TurnContext) -> Flow[None]:
    table, player = match_of(context), player_of(context)
    view, turn = table.game.view, table.turn
    tiles = (*steps.layable(view, turn), *((JOKER,) if ranked_steals(view, turn) else ()))
    ways_out = _ways_out(view, turn)
    if not turn.laid and not steps.layable(view, turn) and not turn.steals:
        yield say("malin_stuck", player=player.id)
    if not tiles or (turn != Move() and not ways_out and len(tiles) == 1):
        yield from _act_on(context, (*tiles, *ways_out)[0])
        return
    idle = tuple(sorted(set(view.after(turn)[1]) - set(tiles)))
    yield (shown := ready_to_hint(context, show(context, playable=tiles, spare=idle)))
    options = (*tiles, *ways_out)
    prompt: tuple[Say, ...]
    if _DONE in options:
        prompt = (say("malin_could_add", tiles=tiles), say("malin_another"))
    else:
        prompt = (_which_tile(context, turn), *_listing(context, options))
    advice = (say("malin_help_full"), say("malin_help"))
    question = Question("tile", player, prompt, options, _default(view, turn, options), advice)
    answer = yield from _name_a_tile(context, replace(question, also=idle), tiles, shown)
    context.allow_oops()
    if answer is None:
        yield from play_for_child(context)
        return
    yield say("malin_heard_tile", tile=answer) if answer in tiles else _heard(answer)
    yield from _act_on(context, answer)


def _ways_out(view: View, turn: Move) -> tuple[str, ...]:
    if steps.exchanges(view, turn):
        return (_SWAP,)
    if not steps.may_end(view, turn):
        return ()
    return (_DONE if turn.laid else _PASS,)


def _which_tile(context: TurnContext, turn: Move) -> Say:
    if turn == Move():
        return say("malin_which_tile", player=player_of(context).id)
    return say("malin_which_next")


def _listing(context: TurnContext, options: tuple[str, ...]) -> tuple[Say, ...]:
    by_voice = player_of(context).profile.answering == "voice"
    return (say("malin_options", options=options),) if by_voice else ()


def _default(view: View, turn: Move, options: tuple[str, ...]) -> str:
    step = next_step(view, turn)
    if step is None:
        return options[-1]
    return JOKER if isinstance(step, steps.Steal) else step.turn.laid[-1].tile


def _name_a_tile(
    context: TurnContext, question: Question, tiles: tuple[str, ...], shown: Show
) -> Flow[str | None]:
    """`question.also` holds the tiles in hand that have no place."""
    idle = question.also
    if _DONE in question.options:
        question = replace(question, also=(*idle, _ANOTHER))
    while True:
        answer = yield from try_to_choose(context, question)
        if answer == _ANOTHER and len(tiles) == 1:
            return tiles[0]
        if answer == _ANOTHER:
            reply = _heard(answer)
        elif answer in idle:
            yield with_misfit(shown, answer)
            reply = say("malin_no_place", tile=answer)
        else:
            return answer
        question = replace(question, prompt=(reply, *_listing(context, question.options)))


def _act_on(context: TurnContext, answer: str) -> Flow[None]:
    if answer in (_DONE, _PASS):
        yield from finish_turn(context, match_of(context).turn)
    else:
        change_match(context, chosen=answer)


def _exchange(context: TurnContext) -> Flow[None]:
    table = match_of(context)
    further = steps.exchanges(table.game.view, table.turn)
    if not further:
        yield from finish_turn(context, table.turn)
        return
    yield ready_to_hint(context, show(context, playable=further))
    options = (*further, *((_DONE,) if table.turn.exchanged else ()))
    opening = say("malin_swap_more" if table.turn.exchanged else "malin_swap_which")
    default = next((option for option in options if option != JOKER), JOKER)
    prompt = (opening, *_listing(context, options))
    question = Question("exchange", player_of(context), prompt, options, default)
    answer = yield from try_to_choose(context, replace(question, help=(say("malin_help_swap"),)))
    context.allow_oops()
    if answer is None:
        yield from play_for_child(context)
    elif answer == _DONE:
        yield _heard(answer)
        yield from finish_turn(context, table.turn)
    else:
        yield say("malin_heard_tile", tile=answer)
        change_match(context, turn=further[answer])


def _heard(answer: str) -> Say:
    return say("malin_heard", answer=answer)
