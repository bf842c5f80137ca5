"""A turn at the full level, one question a step, so that "oops" and a saved game go by steps."""

from dataclasses import replace

from voice_game.games.malin import turn as steps
from voice_game.games.malin.advice import next_step, ranked_steals
from voice_game.games.malin.spoken.counting import finish_turn
from voice_game.games.malin.spoken.placing import place_tile, play_for_child, steal_tile
from voice_game.games.malin.spoken.table import change_table, player_of, table_of
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Move, View
from voice_game.games.malin.tiles import JOKER
from voice_game.talk.asking import try_to_choose
from voice_game.talk.question import Question
from voice_game.talk.steps import Flow, Say, say
from voice_game.talk.talk import Talk

_SWAP, _DONE, _PASS, _ANOTHER = "swap", "done", "pass", "another-tile"


def full_step(talk: Talk) -> Flow[None]:
    table = table_of(talk)
    if table.chosen == _SWAP:
        yield from _exchange(talk)
    elif table.chosen == JOKER:
        yield from steal_tile(talk)
    elif table.chosen:
        yield from place_tile(talk)
    else:
        yield from _choose_tile(talk)


def _choose_tile(talk: Talk) -> Flow[None]:
    table, player = table_of(talk), player_of(talk)
    view, turn = table.game.view, table.turn
    tiles = (*steps.layable(view, turn), *((JOKER,) if ranked_steals(view, turn) else ()))
    ways_out = _ways_out(view, turn)
    if not turn.laid and not steps.layable(view, turn) and not turn.steals:
        yield say("malin_stuck", player=player.id)
    if not tiles or (turn != Move() and not ways_out and len(tiles) == 1):
        yield from _act_on(talk, (*tiles, *ways_out)[0])
        return
    yield show(talk, playable=tiles)
    options = (*tiles, *ways_out)
    prompt: tuple[Say, ...]
    if _DONE in options:
        prompt = (say("malin_could_add", tiles=tiles), say("malin_another"))
    else:
        prompt = (_which_tile(talk, turn), *_listing(talk, options))
    idle = tuple(sorted(set(view.after(turn)[1]) - set(tiles)))
    advice = (say("malin_help_full"), say("malin_help"))
    question = Question("tile", player, prompt, options, _default(view, turn, options), advice)
    answer = yield from _name_a_tile(talk, replace(question, also=idle), tiles)
    talk.allow_oops()
    if answer is None:
        yield from play_for_child(talk)
        return
    yield say("malin_heard_tile", tile=answer) if answer in tiles else _heard(answer)
    yield from _act_on(talk, answer)


def _ways_out(view: View, turn: Move) -> tuple[str, ...]:
    if steps.exchanges(view, turn):
        return (_SWAP,)
    if not steps.may_end(view, turn):
        return ()
    return (_DONE if turn.laid else _PASS,)


def _which_tile(talk: Talk, turn: Move) -> Say:
    if turn == Move():
        return say("malin_which_tile", player=player_of(talk).id)
    return say("malin_which_next")


def _listing(talk: Talk, options: tuple[str, ...]) -> tuple[Say, ...]:
    by_voice = player_of(talk).profile.answering == "voice"
    return (say("options", options=options),) if by_voice else ()


def _default(view: View, turn: Move, options: tuple[str, ...]) -> str:
    step = next_step(view, turn)
    if step is None:
        return options[-1]
    return JOKER if isinstance(step, steps.Steal) else step.turn.laid[-1].tile


def _name_a_tile(talk: Talk, question: Question, tiles: tuple[str, ...]) -> Flow[str | None]:
    """`question.also` holds the tiles in hand that have no place."""
    idle = question.also
    if _DONE in question.options:
        question = replace(question, also=(*idle, _ANOTHER))
    while True:
        answer = yield from try_to_choose(talk, question)
        if answer == _ANOTHER and len(tiles) == 1:
            return tiles[0]
        if answer == _ANOTHER:
            reply = _heard(answer)
        elif answer in idle:
            reply = say("malin_no_place", tile=answer)
        else:
            return answer
        question = replace(question, prompt=(reply, *_listing(talk, question.options)))


def _act_on(talk: Talk, answer: str) -> Flow[None]:
    if answer in (_DONE, _PASS):
        yield from finish_turn(talk, table_of(talk).turn)
    else:
        change_table(talk, chosen=answer)


def _exchange(talk: Talk) -> Flow[None]:
    table = table_of(talk)
    further = steps.exchanges(table.game.view, table.turn)
    if not further:
        yield from finish_turn(talk, table.turn)
        return
    yield show(talk, playable=further)
    options = (*further, *((_DONE,) if table.turn.exchanged else ()))
    opening = say("malin_swap_more" if table.turn.exchanged else "malin_swap_which")
    default = next((option for option in options if option != JOKER), JOKER)
    prompt = (opening, *_listing(talk, options))
    question = Question("exchange", player_of(talk), prompt, options, default)
    answer = yield from try_to_choose(talk, replace(question, help=(say("malin_help_swap"),)))
    talk.allow_oops()
    if answer is None:
        yield from play_for_child(talk)
    elif answer == _DONE:
        yield _heard(answer)
        yield from finish_turn(talk, table.turn)
    else:
        yield say("malin_heard_tile", tile=answer)
        change_table(talk, turn=further[answer])


def _heard(answer: str) -> Say:
    return say("malin_heard", answer=answer)
