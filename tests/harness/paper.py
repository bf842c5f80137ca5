"""Plays whole evenings on paper: the real conversation and wording, with no sound or clock."""

import re
from dataclasses import dataclass, field, replace

from voice_game.conversation import steps
from voice_game.conversation.chance import Chance
from voice_game.conversation.context import EveningSetup
from voice_game.conversation.driver import Conversation
from voice_game.conversation.evening import Evening
from voice_game.conversation.steps import ANY_SOUND, SECONDS_PER_WORD, Answer, Told
from voice_game.conversation.tale import Friend, Quote
from voice_game.games.catalogue import GAMES
from voice_game.languages.loading import load_language
from voice_game.languages.wording import Wording
from voice_game.plots.loading import repertoire
from voice_game.worlds.loading import picture_answers, worlds

LANGUAGES = {code: load_language(code) for code in ("en", "fr")}
WORLDS = {"worlds": worlds(), "picture_answers": picture_answers(), "repertoire": repertoire()}


def count_words(text):
    """A French question mark stands alone, and is no word."""
    return sum(any(map(str.isalnum, word)) for word in text.split())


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
    said: list = field(default_factory=list)  # The narrator's lines alone, but for a read-back.
    questions: list = field(default_factory=list)  # The last line before each sentence or fork.
    read_back: list = field(default_factory=list)
    friends: tuple = ()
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
    after=None,
    **setup,
):
    """`after` is the evening before. `listener` answers each Play step of a read-back."""
    if after:
        memory, uses, stories = after.memory, after.uses, after.stories
        setup.setdefault("friends", after.friends)
    evening = Evening(Chance(seed), **({"memory": memory} if memory else {}))
    paper = Paper(child, language, listener, dict(stories or {}), uses)
    paper.played.friends = setup.get("friends", ())
    setup = EveningSetup(GAMES, **{**WORLDS, "last_story": paper.last_cover(), **setup})
    conversation = Conversation(setup, evening)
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
        self.wording = Wording(self.language, uses=uses, others=LANGUAGES.get)
        self.played = Played(stories=stories)
        self.kept, self.narration = {}, {}

    def write(self, line, seconds):
        self.played.lines.append(line)
        self.played.seconds += seconds

    def perform(self, step):
        self.played.steps.append(step)
        if isinstance(step, steps.Say):
            text = self.wording.word(step).text
            self.played.at_line.setdefault(step.key, len(self.played.said))
            self.played.said.append(text)
            self.write(text, SECONDS_PER_WORD * count_words(text))
        elif isinstance(step, steps.Effect):
            self.write(f"({self.language.sound_caption(step.name)})", 1)
        elif isinstance(step, steps.Pause):
            self.played.seconds += step.seconds
        elif isinstance(step, steps.Narrate):
            lines = (*step.lines, *filter(None, [step.answer]))
            for line in lines:
                self.perform(line)
            self.keep(step.slot, (*step.scene, *lines))
        elif isinstance(step, steps.Quoting):
            self.perform(step.lead)
            self.write(f"    {self.quoted(step.quote)}", 2)
            if step.tail:
                self.perform(step.tail)
        elif isinstance(step, steps.KeepNarration):
            self.narration[step.story, step.before] = [self.written(each) for each in step.lines]
        elif isinstance(step, steps.NameFriend):
            self.befriend(step.slot)

    def befriend(self, slot):
        name = Quote(slot.story, slot.index, "friend")
        friend = Friend(name, slot.teller.profile.name, slot.teller.animal)
        self.played.friends = (friend, *self.played.friends)

    def quoted(self, quote):
        return f"[{quote.what} {quote.index + 1}]"

    def written(self, line):
        if isinstance(line, steps.Say):
            return self.wording.peek(line).text
        tail = [self.written(line.tail)] if line.tail else []
        return " ".join((self.written(line.lead), self.quoted(line.quote), *tail))

    def keep(self, slot, lines, answer=""):
        self.played.stories[slot.story][1][slot.index] = slot
        self.kept[slot.story, slot.index] = " ".join((*map(self.written, lines), answer)).strip()

    def read_out(self, lines):
        for text in lines:
            self.played.read_back.append(text)
            self.write(text, SECONDS_PER_WORD * count_words(text))

    def answer(self, request):
        stories = self.played.stories
        if isinstance(request, steps.Play):
            title, slots = stories[request.story]
            if request.position not in range(len(slots)):  # The host words what frames a story.
                ending = request.position != steps.TITLE
                self.read_out(self.narration.get((request.story, None), ()) if ending else ())
                opening = steps.say("read_title", title=steps.Text(title))
                self.played.steps.append(line := steps.say("the_end") if ending else opening)
                self.read_out([self.written(line)])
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
                self.read_out(self.narration.get((story, position), ()))
                self.read_out([self.kept.get((story, position), f"[part {position + 1}]")])
                self.played.seconds += 4
                command = self.listener(request) if self.listener else None
                return Answer(command, at=self.played.seconds)
            case _:
                return self.put(request)
        return None

    def last_cover(self):
        if not (last := next(iter(self.covers()), None)):
            return None
        title, _, chapter = re.split(r"(, chap\w+ )|$", last.title, maxsplit=1)
        quotable = tuple(enumerate(last.tiles))[1::2]
        book = {"book_title": title, "cast": last.tiles, "quotable": quotable}
        return replace(last, chapter=int(chapter or 1), **book)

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
        if request.topic in ("sentence", "fork") and request.prompt:
            self.played.questions.append(self.played.said[-1])
        reply = self.child(request)
        if isinstance(reply, Told):
            self.write(f"    > [{reply.command or reply.outcome}]", 8)
            if reply.outcome in ("kept", "brief", "long"):
                if request.topic == "sentence":
                    answer = f"[answer {request.slot.index + 1}]"
                    self.keep(request.slot, (*request.scene, *request.lead), answer)
                elif request.topic == "friend":
                    self.befriend(request.slot)
        elif reply.value is None:
            self.write("    > [silence]", request.seconds or 60)
        elif reply.value == ANY_SOUND:
            self.write(
                f"    > [{'a sound' if reply.by == 'voice' else reply.by}]", 8 * reply.unbroken + 2
            )
        else:
            self.write(f"    > {self.language.form(reply.value)}", 2)
        return type(reply)(**{**vars(reply), "at": self.played.seconds})
