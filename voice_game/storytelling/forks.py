"""The children choose between two pictures, and so what happens next."""

from dataclasses import replace

from voice_game.conversation.asking import choose
from voice_game.conversation.context import TurnContext
from voice_game.conversation.joining import called
from voice_game.conversation.question import Question
from voice_game.conversation.steps import Flow, say
from voice_game.conversation.tale import Fork
from voice_game.storytelling.scenes import plot_line, tale_of
from voice_game.storytelling.sentence import by_their_names


def choose_the_way(context: TurnContext, fork: Fork) -> Flow[None]:
    tale, turn = tale_of(context), context.evening.memory.taught.get("fork", 0)
    child = context.children[turn % len(context.children)]
    question = Question(
        "fork",
        child,
        (plot_line(tale, f"{fork.name}_ask", teller=called(child)),),
        fork.options,
        # The default varies, so that a silent child's stories do not all go the same way.
        fork.options[context.evening.chance.below(2)[0] ^ turn % 2],
        help=(say("fork_help"),),
        describe=by_their_names(fork.options),
    )
    chosen = replace(fork, chosen=(yield from choose(context, question)))
    context.allow_oops()
    context.times_before("fork")  # Counted last, so that the same child chooses after an "oops".
    context.update(tale=replace(tale, forks=tuple(chosen if f == fork else f for f in tale.forks)))
