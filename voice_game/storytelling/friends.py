"""A friend whom a child invents and names, and who comes back on later nights."""

from collections.abc import Sequence

from voice_game.conversation.asking import try_to_choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.evening import Player
from voice_game.conversation.joining import called
from voice_game.conversation.question import Question, silence_seconds
from voice_game.conversation.steps import Flow, NameFriend, Quoting, Record, Slot, say
from voice_game.conversation.tale import Friend, Quote
from voice_game.storytelling.recording import COMMANDS, record
from voice_game.storytelling.scenes import pictures_of_kind
from voice_game.storytelling.sentence import by_their_names

# What each story in turn brings. The youngest like references to other nights to be rare.
_ROTA = ("", "new", "visit", "", "visit", "")
_MOST_EACH = 2  # Once a child has this many friends, their turn to invent one is a visit instead.


def due_tonight(context: TurnContext, free: Sequence[Slot]) -> tuple[Quote | None, int | None]:
    """Who visits, or else at which of the `free` tiles someone new is invented."""
    due, friends = _ROTA[context.times_before("stories") % len(_ROTA)], _of_those_here(context)
    if context.evening.invited:
        return context.evening.invited, None
    inventors = [
        slot
        for slot in free
        if slot.teller in context.children and slot.teller.profile.play_voice_back
        if len(_friends_of(context, slot.teller)) < _MOST_EACH
    ]
    if inventors and (due == "new" or (due and not friends)):
        return None, min(inventors, key=lambda slot: len(_friends_of(context, slot.teller))).index
    if due and friends:
        return friends[context.times_before("visits") % len(friends)].name, None
    return None, None


def let_them_ask(context: TurnContext, child: Player | None) -> None:
    """Until the turn ends, "my friend" brings one into tonight's story."""
    own = _friends_of(context, child) if child else []
    friends = own or _of_those_here(context)

    def invite() -> Flow[None]:
        # Asking again brings the next one.
        names = [friend.name for friend in friends]
        invited = context.evening.invited
        name = names[(names.index(invited) + 1) % len(names) if invited in names else 0]
        context.update(invited=name)
        yield Quoting(say("friend_invited"), name)

    if friends:
        context.asides["my-friend"] = invite


def ask_the_name(context: TurnContext, slot: Slot) -> Flow[None]:
    """Nobody has to give one. Then the friend stays in tonight's story alone."""
    teller = slot.teller
    line = say("friend_name_ask", teller=called(teller))
    if teller.profile.answering == "voice" and not context.setup.by_touch:
        prompt = (*context.teach(say("friend_notice")), line)
        step = Record(
            "friend", slot, prompt, (*COMMANDS, "no-more"), silence_seconds(teller.profile)
        )
        if (yield from record(context, step)).outcome != "skipped":
            return
    names = pictures_of_kind(context, slot, "name")
    describe = by_their_names(names)
    question = Question("friend", teller, (line,), names, describe=describe, silence_answers=True)
    if name := (yield from try_to_choose(context, question, scanning=True)):
        yield NameFriend(slot, say("friend_name", picture=name))


def _of_those_here(context: TurnContext) -> list[Friend]:
    """Returns the friends of tonight's children, or anyone's if they have none."""
    theirs = [friend for child in context.children for friend in _friends_of(context, child)]
    return theirs or list(context.setup.friends)


def _friends_of(context: TurnContext, child: Player) -> list[Friend]:
    name, friends = child.profile.name, context.setup.friends
    return [
        each for each in friends if (each.child == name if name else each.animal == child.animal)
    ]
