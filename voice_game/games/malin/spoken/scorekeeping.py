"""Keeping score for a family who play with their own tiles, from the lines that they name."""

from dataclasses import replace
from itertools import combinations_with_replacement

from voice_game.conversation.asking import agrees, choose, hear_any, try_to_choose
from voice_game.conversation.attention import check_attention, note_question_over
from voice_game.conversation.chance import Chance
from voice_game.conversation.commands import WAIT_SECONDS, obey
from voice_game.conversation.context import Ended, TurnContext
from voice_game.conversation.question import COMMANDS, YES_NO, Question, means, put
from voice_game.conversation.steps import ANY_SOUND, Answer, Effect, Flow, say
from voice_game.games.malin.score import bonuses
from voice_game.games.malin.spoken.asides import asides
from voice_game.games.malin.spoken.counting import count_bonuses
from voice_game.games.malin.spoken.match import Match, change_match, match_of, player_of
from voice_game.games.malin.spoken.view import show
from voice_game.games.malin.state import Position
from voice_game.games.malin.tiles import ALL_TILES, FULL_HAND, FULL_LINE, JOKER

_SIZES = range(FULL_LINE, 1, -1)
_ONE_LINE = {f"line-{size}": (size,) for size in reversed(_SIZES)}
_TWO_LINES = {f"line-{a}-{b}": (a, b) for a, b in combinations_with_replacement(_SIZES, 2)}
_LONE_TILE, _NOTHING, _OVER = "line-1", "nothing", "game-over"
_LINES = {_LONE_TILE: (1,), **_ONE_LINE, **_TWO_LINES}
_MOST_LINES = 1 + FULL_HAND  # A move makes its own line, and at most one across each tile.
_UNKNOWN_BEFORE_HELP = 2
_MOST_MOVES = len(ALL_TILES) - ALL_TILES.count(JOKER)


def begin_scoring(context: TurnContext) -> Flow[None]:
    names = tuple(player.id for player in context.evening.players)
    yield say("malin_box_deal")
    opener = names[0]
    if len(names) > 1:
        prompt = (say("malin_opening_rule"), say("malin_box_who", options=names))
        question = Question("opener", None, prompt, names, help=prompt[1:])
        opener = (yield from _await_answer(context, question)) or opener
        context.allow_oops()
        yield say("malin_opener", player=opener)
    yield say("malin_box_how")
    seat = names.index(opener)
    game = Position(((),) * len(names), (0,) * len(names), (), (), seat, Chance(0))
    context.update(table=Match(game, seat, scored_moves=0), stage="play")


def score_turn(context: TurnContext) -> Flow[None]:
    table, player = match_of(context), player_of(context)
    context.asides = {name: asides(context)[name] for name in ("score", "need")}
    yield show(context)
    # In this order, typing a line's length picks it.
    options = (_NOTHING, *_ONE_LINE, _OVER) if table.scored_moves else (_LONE_TILE, *_ONE_LINE)
    question = Question(
        "lines",
        player,
        (say("malin_box_turn", player=player.id),),
        options,
        "line-2",
        help=(say("malin_box_remind"), say("malin_box_nothing")),
        also=tuple(_TWO_LINES) if table.scored_moves else (_OVER,),
    )
    answer = yield from _await_answer(context, question)
    if answer is None:
        return
    if answer == _OVER:
        if (yield from agrees(context, "game-over", player, say("malin_box_over"), "yes")):
            change_match(context, game=replace(table.game, last_turns=0))
        return
    context.allow_oops()
    if answer == _NOTHING:
        yield say("malin_passed", player=player.id)
        _pass_turn(context, 0)
    else:
        yield from _count(context, *(yield from _hear_the_rest(context, answer)))


def _await_answer(context: TurnContext, question: Question) -> Flow[str | None]:
    """A real turn takes minutes and is full of table talk, which is let pass."""
    profile = context.profile(question.player)
    if profile.answering != "voice":
        ready = (*question.prompt, say(f"malin_box_ready_{means(context, profile)}"))
        yield from hear_any(context, Question("played", question.player, ready, ("ready",)))
        return (yield from try_to_choose(context, replace(question, prompt=())))
    yield from check_attention(context, question.player)
    before, prompt, unknown = context.evening.attention, question.prompt, 0
    while (left := before.seconds + WAIT_SECONDS - context.evening.attention.seconds) > 0:
        answer = yield from put(context, question, "choice", prompt=prompt, seconds=left)
        if answer.value == ANY_SOUND and answer.by != "voice":
            prompt = (say("options", options=question.options),)
            return (yield from try_to_choose(context, replace(question, prompt=prompt)))
        if answer.likely and question.accepts(answer.likely):
            answer = yield from _confirmed(context, question, answer)
        if question.accepts(answer.value):
            note_question_over(context, silent=False)
            return answer.value
        if answer.value is None:
            break
        if answer.value == ANY_SOUND:
            context.notice(misses=before.misses)
            unknown += 1
            prompt = question.help[:1] if unknown == _UNKNOWN_BEFORE_HELP else ()
        else:
            yield from obey(context, question, answer.value)
            before, prompt = context.evening.attention, question.prompt
    raise Ended("stopped" if context.setup.daytime else "asleep")


def _confirmed(context: TurnContext, question: Question, answer: Answer) -> Flow[Answer]:
    """Talk at the table can sound like an answer, so only a yes makes it one."""
    line = say("did_you_say", option=answer.likely or "")
    reply = yield from put(context, Question("confirm", question.player, (line,), YES_NO), "choice")
    if "yes" in (reply.value, reply.likely):
        return replace(answer, value=answer.likely)
    return reply if reply.value in COMMANDS else answer


def _hear_the_rest(context: TurnContext, answer: str) -> Flow[tuple[tuple[int, ...], bool]]:
    """Return the length of each line made, and whether the whole hand was laid."""
    player, lengths = player_of(context), _LINES[answer]
    yield say("malin_heard", answer=answer)
    if not match_of(context).scored_moves:  # The opening is one line, all from the hand.
        return lengths, lengths == (FULL_HAND,)
    while (room := _MOST_LINES - len(lengths)) > 0:
        question = Question(
            "more-lines",
            player,
            (say("malin_box_more"),),
            ("no", *_ONE_LINE),
            also=("yes", "done", *(_TWO_LINES if room > 1 else ())),
            silence_answers=True,
        )
        answer = yield from choose(context, question)
        if answer == "yes":
            which = (say("options", options=tuple(_ONE_LINE)),)
            answer = yield from choose(context, replace(question, prompt=which))
        if answer not in _LINES:
            break
        lengths += _LINES[answer]
        yield say("malin_heard", answer=answer)
    if FULL_LINE not in lengths:
        return lengths, False
    return lengths, (yield from agrees(context, "whole-hand", player, say("malin_box_hand"), "no"))


def _count(context: TurnContext, lengths: tuple[int, ...], whole_hand: bool) -> Flow[None]:
    player, seat = player_of(context), match_of(context).game.player
    earned = bonuses(lengths, FULL_HAND if whole_hand else 1)
    points = sum(lengths) + sum(bonus.points for bonus in earned)
    yield Effect("point")
    yield say("malin_points", count=sum(lengths))
    yield from count_bonuses(earned)
    if earned:
        yield say("malin_sum", points=points)
    _pass_turn(context, points)
    yield show(context)
    if (total := match_of(context).game.scores[seat]) > points:
        yield say("malin_total", player=player.id, total=total)


def _pass_turn(context: TurnContext, points: int) -> None:
    """The game also ends by itself, once there have been as many moves as a box has tiles."""
    table = match_of(context)
    game, seat = table.game, table.game.player
    moves = (table.scored_moves or 0) + bool(points)
    last_turns = 0 if moves == _MOST_MOVES else game.last_turns and game.last_turns - 1
    game = replace(
        game,
        scores=tuple(score + points * (who == seat) for who, score in enumerate(game.scores)),
        player=(seat + 1) % len(game.scores),
        idle_turns=0 if points else game.idle_turns + 1,
        last_turns=last_turns,
    )
    best = {**table.best, seat: max(points, table.best.get(seat, 0))}
    change_match(context, game=game, best=best, scored_moves=moves)
