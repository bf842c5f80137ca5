"""Plays whole evenings on paper: the real conversation and wording, with no sound or clock."""

from dataclasses import dataclass, field

from voice_game.conversation import steps
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening
from voice_game.conversation.steps import ANY_SOUND, Answer, Told
from voice_game.games.catalogue import GAMES
from voice_game.languages.loading import load_language
from voice_game.languages.wording import Wording
from voice_game.worlds.loading import picture_answers, worlds

LANGUAGES = {code: load_language(code) for code in ("en", "fr")}
WORLDS = {"worlds": worlds(), "picture_answers": picture_answers()}
SECONDS_PER_WORD = 0.4


def willing(request):
    """A child who always gives the answer that moves the game on."""
    if isinstance(request, steps.Record):
        return Told("kept", voiced_seconds=2)
    if request.kind == "scan":
        stepping = request.profile.answering == "two-switch"
        by = "key" if "switch" in request.profile.answering else "voice"
        if request.focus == request.default:
            return Answer(ANY_SOUND, by)
        return Answer(ANY_SOUND, "next-key") if stepping else Answer()
    if "switch" in request.profile.answering:
        return Answer(ANY_SOUND, "key")
    return Answer(request.default if request.profile.answering == "voice" else ANY_SOUND)


def silent(request):
    return Told("silence") if isinstance(request, steps.Record) else Answer()


def scripted(otherwise=willing, **by_topic):
    """Give each topic its replies in turn (a string is a spoken answer), then `otherwise`."""
    queues = {topic.replace("_", "-"): list(replies) for topic, replies in by_topic.items()}

    def child(request):
        if not queues.get(request.topic):
            return otherwise(request)
        reply = queues[request.topic].pop(0)
        return Answer(reply) if reply is None or isinstance(reply, str) else reply

    return child


@dataclass
class Played:
    lines: list = field(default_factory=list)
    at_line: dict = field(default_factory=dict)  # Where in `said` each key first comes.
    said: list = field(default_factory=list)  # The narrator's lines alone.
    steps: list = field(default_factory=list)
    stories: dict = field(default_factory=dict)  # Title and {index: slot}, by story id.
    seconds: float = 0.0
    reason: str = ""
    uses: dict = field(default_factory=dict)

    @property
    def text(self):
        return "\n".join(self.lines) + "\n"

    @property
    def evenings(self):
        return [step.evening for step in self.of(steps.Checkpoint)]

    @property
    def memory(self):
        return self.evenings[-1].memory

    @property
    def keys(self):
        return [step.key for step in self.of(steps.Say)]

    def of(self, kind):
        return [step for step in self.steps if isinstance(step, kind)]

    def asked(self, topic):
        return [ask for ask in self.of(steps.Ask) if ask.topic == topic]


def play(
    child=willing,
    *,
    seed=1,
    language="en",
    memory=None,
    uses=None,
    stories=None,
    listener=None,
    **setup,
):
    """`listener` answers each Play step of a read-back. `setup` is for EveningSetup."""
    evening = Evening(Chance(seed), **({"memory": memory} if memory else {}))
    paper = Paper(child, language, listener, dict(stories or {}), uses)
    conversation = Conversation(
        EveningSetup(GAMES, **WORLDS, last_story=next(iter(paper.covers()), None), **setup), evening
    )
    reply = None
    for _ in range(20_000):
        passage = conversation.advance(reply)
        for step in passage.steps:
            paper.perform(step)
        reply = paper.answer(passage.request)
        if paper.played.reason:
            paper.played.uses = paper.wording.uses
            return paper.played
    raise AssertionError("the evening never ended:\n" + "\n".join(paper.played.lines[-40:]))


class Paper:
    def __init__(self, child, language, listener, stories, uses=None):
        self.child, self.listener = child, listener
        self.language = LANGUAGES[language]
        self.wording = Wording(self.language, uses=uses)
        self.played = Played(stories=stories)
        self.kept = {}

    def write(self, line, seconds):
        self.played.lines.append(line)
        self.played.seconds += seconds

    def perform(self, step):
        self.played.steps.append(step)
        if isinstance(step, steps.Say):
            text = self.wording.word(step).text
            self.played.at_line.setdefault(step.key, len(self.played.said))
            self.played.said.append(text)
            self.write(text, SECONDS_PER_WORD * len(text.split()))
        elif isinstance(step, steps.Effect):
            self.write(f"({self.language.sound_caption(step.name)})", 1)
        elif isinstance(step, steps.Pause):
            self.played.seconds += step.seconds
        elif isinstance(step, steps.Narrate):
            for line in step.lines:
                self.perform(line)
            self.keep(step.slot, (*step.scene, *step.lines))

    def keep(self, slot, lines):
        self.played.stories[slot.story][1][slot.index] = slot
        if lines:
            self.kept[slot.story, slot.index] = " ".join(self.wording.peek(n).text for n in lines)

    def answer(self, request):
        stories = self.played.stories
        if isinstance(request, steps.Play):
            title, slots = stories[request.story]
            if request.position not in range(len(slots)):  # The host words what frames a story.
                opening = steps.say("read_title", title=steps.Text(title))
                self.perform(opening if request.position == steps.TITLE else steps.say("the_end"))
                return Answer(at=self.played.seconds)
        self.played.steps.append(request)
        match request:
            case steps.End(reason):
                self.played.reason = reason
            case steps.BeginStory(title):
                story = f"story-{len(stories)}"
                stories[story] = self.wording.word(title).text, {}
                return steps.StoryBegun(story)
            case steps.Browse(wanted):
                return steps.Covers(self.covers(wanted))
            case steps.SwitchLanguage(code):
                self.played.reason = f"in {code}"
            case steps.Play(story, position):
                if text := self.kept.get((story, position)):
                    self.played.said.append(text)
                    self.write(text, SECONDS_PER_WORD * len(text.split()))
                self.write(f"    [part {position + 1} of {stories[story][0]}]", 5)
                command = self.listener(request) if self.listener else None
                return Answer(command, at=self.played.seconds)
            case _:
                return self.put(request)
        return None

    def covers(self, wanted=""):
        return tuple(
            steps.Cover(
                story,
                title,
                tuple(slots[index].tile for index in sorted(slots)),
                own_title=not title.endswith(" story") and not title.startswith("L’histoire"),
            )
            for story, (title, slots) in reversed(self.played.stories.items())
            if slots and wanted in ("", story)
        )

    def put(self, request):
        for step in (*request.prompt, *getattr(request, "lead", ())):
            self.perform(step)
        reply = self.child(request)
        if isinstance(reply, Told):
            self.write(f"    > [{reply.command or reply.outcome}]", 8)
            if reply.outcome in ("kept", "brief", "long") and request.topic not in ("cue", "title"):
                frame = request.frame if reply.outcome == "brief" else ()
                self.keep(request.slot, (*request.scene, *request.lead, *frame))
        elif reply.value is None:
            self.write("    > [silence]", request.seconds or 60)
        elif reply.value == ANY_SOUND:
            self.write(
                f"    > [{'a sound' if reply.by == 'voice' else reply.by}]", 8 * reply.unbroken + 2
            )
        else:
            self.write(f"    > {self.language.form(reply.value)}", 2)
        return type(reply)(**{**vars(reply), "at": self.played.seconds})
