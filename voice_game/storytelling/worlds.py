"""Where tonight's story happens, and the night's one surprise."""

from voice_game.conversation.asking import choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.finding import CARRY_ON, story_to_carry_on
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Cover, Effect, Flow, Pause, say
from voice_game.storytelling.friends import let_them_ask
from voice_game.storytelling.tiles import UNKNOWN

_OFFERED, _ARRIVALS, _SURPRISES = 2, 3, 4
_JOINING_IN_SECONDS = 1.5


def choose_world(context: TurnContext) -> Flow[None]:
    """Children choose between the two that they have visited least lately, or a next chapter."""
    last, (offered, others) = story_to_carry_on(context), _least_lately(context)
    if not (last and context.evening.follows):
        let_them_ask(context, None)
        options = (*offered, *((CARRY_ON,) if last else ()))
        known = [tile for tile in last.tiles if tile != UNKNOWN] if last else []
        recall = [say("world_remember", tile=tile) for tile in known[:1]]
        how = tuple(context.teach(say("teach_friend"), 2)) if context.setup.friends else ()
        prompt = (
            *how,
            *recall,
            say("world_or_carry_on" if last else "world_which", worlds=offered),
        )
        question = Question("world", None, prompt, options, help=(say("world_help"),), also=others)
        choice = yield from choose(context, question)
        context.allow_oops()
        context.update(world=choice, follows=last.story if last and choice == CARRY_ON else "")
    if last and context.evening.follows:
        context.update(world=_world_of(context, last) or offered[0])
        yield Effect(context.evening.world)
        yield say("world_next_chapter")
        return
    world = context.evening.world
    yield Effect(world)
    yield say(f"arrive_{context.times_before(f'arrive:{world}') % _ARRIVALS + 1}", world=world)


def surprise(context: TurnContext) -> Flow[None]:
    """The world's surprise comes once a night, however often this is called."""
    world = context.evening.world
    if world in context.setup.worlds and not context.evening.surprised:
        context.update(surprised=True)
        yield Effect("surprise")
        number = context.times_before(f"surprise:{world}") % _SURPRISES + 1
        yield say(f"surprise_{number}", world=world)
        yield Pause(_JOINING_IN_SECONDS)


def _least_lately(context: TurnContext) -> tuple[tuple[str, ...], tuple[str, ...]]:
    worlds, recent = context.setup.worlds, context.evening.memory.recent_pictures
    shuffled, _ = context.evening.chance.shuffle(sorted(worlds))

    def last_visit(world: str) -> int:
        return max((at for at, tile in enumerate(recent) if tile in worlds[world]), default=-1)

    ordered = tuple(sorted(shuffled, key=last_visit))
    return ordered[:_OFFERED], ordered[_OFFERED:]


def _world_of(context: TurnContext, cover: Cover) -> str | None:
    """A story from before there were worlds goes on where its first picture now lives."""
    worlds = context.setup.worlds
    homes = (name for tile in cover.tiles for name in worlds if tile in worlds[name])
    return cover.world if cover.world in worlds else next(homes, None)
