"""Getting a tile out of the narrator's bag, at each child's level."""

from dataclasses import replace

from voice_game.conversation.asking import choose, hear_any, try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.joining import known_level
from voice_game.conversation.question import Question, means
from voice_game.conversation.steps import Effect, Flow, say
from voice_game.games.dodo import bag, own_pictures, rules
from voice_game.games.dodo.options import uses_fair_bag
from voice_game.games.dodo.rules import Table
from voice_game.games.dodo.tiles import SHAPE_OF, Tile

# The word that a child says for each level.
LEVEL_WORDS = {"any": "easy", "name": "shapes", "ear": "music"}
# A child is invited to name a thing when they lack this many, so about twice in a game.
_LACKING_WHEN_INVITED = (4, 2)


def level_of(context: TurnContext, player: Player) -> str | None:
    return known_level(context, player, fixed_level(player))


def fixed_level(player: Player) -> str | None:
    return LEVEL_WORDS.get(player.profile.options.get("draw_level", ""))


def draw_tile(context: TurnContext, table: Table, player: Player) -> Flow[tuple[Tile, Table]]:
    """Return the tile that the player's hand closes on."""
    shape = wish = None
    if player.is_narrator:
        yield say("draw_narrator")
    elif (level := level_of(context, player) or "easy") == "easy":
        if wish := (yield from _any_voice(context, table, player)):
            shape = bag.shape_hiding(table, wish)
    else:
        ask = _name_the_shape if level == "shapes" else _call_out_the_shape
        shape = yield from ask(context, table, player)
        yield say("draw_shape", shape=shape) if shape else say("draw_for_you")
    if shape is None:
        shape, table = bag.feel_for_shape(table)
        if not uses_fair_bag(context):
            shape = bag.steer_to_treat(table, shape)
    yield Effect("rustle")
    if wish:  # After the rustle, which has begun before the word was made out.
        yield say("draw_feeling", shape=shape)
    tile, table = bag.pull(table, shape, fair=uses_fair_bag(context))
    return (
        (tile, table) if uses_fair_bag(context) else own_pictures.in_place_of(context, tile, table)
    )


def _any_voice(context: TurnContext, table: Table, player: Player) -> Flow[str | None]:
    """The thing that the child wishes for, if they named one that they lack."""
    lacking = rules.missing(table, table.turn)
    how = say(f"draw_how_{means(context, player.profile)}", player=player.id)
    if context.is_new(f"draw_{player.id}", 2):
        prompt = how
    elif len(lacking) in _LACKING_WHEN_INVITED and not table.dry[table.turn]:
        return (yield from _ask_what_to_feel_for(context, player, lacking))
    else:
        prompt = say("draw", player=player.id)
    question = Question("draw", player, (prompt,), ("draw",), help=(how,), also=lacking)
    return (yield from _wish_in(context, question, lacking))


def _ask_what_to_feel_for(
    context: TurnContext, player: Player, lacking: tuple[str, ...]
) -> Flow[str | None]:
    offered = lacking[:2]
    prompt = (say("draw_wish", player=player.id, things=offered),)
    question = Question("draw", player, prompt, offered, also=("draw", *lacking[2:]))
    if player.profile.answering == "voice":
        return (yield from _wish_in(context, question, lacking))
    return (yield from choose(context, question))  # A switch cannot name a thing, so it scans.


def _wish_in(
    context: TurnContext, question: Question, lacking: tuple[str, ...]
) -> Flow[str | None]:
    if (heard := (yield from hear_any(context, question))) is None:
        yield say("draw_for_you")
    return heard if heard in lacking else None


def _name_the_shape(context: TurnContext, table: Table, player: Player) -> Flow[str | None]:
    question = _shape_question(table, player)
    if question.options == rules.shapes_in_bag(table):
        # The help is for the next thing that they need, so each shape is taught in its turn.
        thing = rules.missing(table, table.turn)[0]
        hint = question.help if context.is_new(f"shape:{player.key}:{thing}", 2) else ()
        if context.is_new(f"shapes_{player.id}", 2):
            hint += (say("draw_shapes", options=question.options),)
        prompt = (say("draw_which_shape", player=player.id), *hint)
    else:
        prompt = (say("draw_try_shapes", player=player.id, options=question.options),)
    return (yield from try_to_choose(context, replace(question, prompt=prompt)))


def _call_out_the_shape(context: TurnContext, table: Table, player: Player) -> Flow[str | None]:
    question = _shape_question(table, player)
    # A fixed order would be a game of counting, not of listening.
    order, _ = table.chance.shuffle(question.options)
    prompt = (
        say("draw_listen", player=player.id, shape=question.fallback),
        Effect(question.fallback),
        say(f"draw_listen_{means(context, player.profile)}"),
    )
    sounds = {shape: (Effect(shape),) for shape in order}
    question = replace(question, prompt=prompt, options=order, describe=sounds)
    return (yield from try_to_choose(context, question, scanning=True))


def _shape_question(table: Table, player: Player) -> Question:
    helpful = rules.helpful_shapes(table, table.turn)
    thing = rules.missing(table, table.turn)[0]
    if thing in SHAPE_OF:
        default, hint = SHAPE_OF[thing], say("shape_of", thing=thing, shape=SHAPE_OF[thing])
    else:
        default, hint = helpful[0], say("shape_of_slippers", shape=helpful[0])
    # A child who keeps asking for a useless shape would never get to bed.
    stuck = table.dry[table.turn] >= bag.MOST_DRY_DRAWS
    options = helpful if stuck else rules.shapes_in_bag(table)
    return Question("draw", player, (), options, default, help=(hint,))
