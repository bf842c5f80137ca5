"""One language's lines and nouns."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from voice_game.assets import OWN_PICTURE
from voice_game.conversation.steps import NTH
from voice_game.conversation.vocabulary import Vocabulary

Sections = dict[str, dict[str, Any]]
BY_TOUCH = "_by_touch"  # Ends the key of a line's wording for a page with no microphone.


@dataclass(frozen=True)
class Language:
    code: str
    sections: Sections
    private_words: tuple[str, ...] = ()  # A family gave these names and openings to tiles.

    def section(self, name: str) -> dict[str, Any]:
        return self.sections.get(name, {})

    def setting(self, name: str) -> Any:
        return self.section("language")[name]

    def knows(self, noun: str) -> bool:
        return noun in self.section("nouns")

    def form(self, noun: str, form: str = "name") -> str:
        """A noun's own form, else its kind's, else the one that all nouns share."""
        if NTH in noun:
            plain, _, number = noun.partition(NTH)
            return f"{self.form(plain, form)} {number}"
        # A saved game or story may hold a tile that the family has since removed.
        if noun.startswith(OWN_PICTURE) and not self.knows(noun):
            noun = "story-tile"
        entry = self.section("nouns").get(noun) or {"name": noun, "kind": "proper"}
        kinds = self.section("kinds")
        forms = {**kinds["all"], **kinds.get(entry.get("kind", ""), {}), **entry}
        if form in entry:
            return str(entry[form])
        text: str = forms[form]
        needed = {other: self.form(noun, other) for other in forms if f"{{{other}}}" in text}
        return text.format_map(needed)

    def phrases(self, noun: str) -> tuple[str, ...]:
        """The ways of saying a noun, the one that the narrator offers first."""
        synonyms = self.section("nouns").get(noun, {}).get("say", ())
        return tuple(dict.fromkeys((self.form(noun), *synonyms)))

    def vocabulary(
        self, options: Sequence[str], commands: Sequence[str], also: Sequence[str] = ()
    ) -> Vocabulary:
        phrases = {option: self.phrases(option) for option in (*options, *also)}
        return self.vocabulary_of(phrases, commands, also)

    def vocabulary_of(
        self,
        options: Mapping[str, tuple[str, ...]],
        commands: Sequence[str],
        also: Sequence[str] = (),
    ) -> Vocabulary:
        """A phrase offered as an answer is no command, and one that two answers share is neither's.

        An answer always keeps its name, and loses nothing to those that are only `also` understood.
        """

        def is_its_own(option: str, phrase: str) -> bool:
            rivals = (other for other in options if option in also or other not in also)
            return all(other == option or phrase not in options[other] for other in rivals)

        options = {
            option: (*phrases[:1], *(each for each in phrases[1:] if is_its_own(option, each)))
            for option, phrases in options.items()
        }
        offered = {phrase.casefold() for phrases in options.values() for phrase in phrases}
        free = {
            command: tuple(
                p for p in self.section("commands")[command] if p.casefold() not in offered
            )
            for command in commands
            if command not in options
        }
        usable = {command: phrases for command, phrases in free.items() if phrases}
        return Vocabulary(self.setting("whisper"), options, usable, self.hints)

    @property
    def hints(self) -> dict[str, tuple[str, ...]]:
        return {name: tuple(words) for name, words in self.section("hearing").items()}

    def sound_caption(self, effect: str) -> str:
        sounds = self.section("sounds")
        return str(sounds.get(effect) or sounds["other"].format(the=self.form(effect, "the")))

    def with_own_noun(self, noun: str, name: str, opening: str) -> "Language":
        """Apply a family's name or opening for a tile. A new name drops the forms of the old."""
        nouns = self.section("nouns")
        entry = self.own_entry(name) if name else dict(nouns.get(noun, {}))
        if "cry" in nouns.get(noun, {}):  # A dog called Rex still says woof.
            entry["cry"] = nouns[noun]["cry"]
        if opening:
            entry |= {form: opening for form in self.section("kinds")["all"] if "lead_" in form}
        own = filter(None, (name and entry["name"], opening))
        sections = {**self.sections, "nouns": {**nouns, noun: entry}}
        return replace(self, sections=sections, private_words=(*self.private_words, *own))

    def with_message(self, effect: str, sender: str) -> "Language":
        caption = self.section("sounds")["message"].format(name=sender)
        sections = {**self.sections, "sounds": {**self.section("sounds"), effect: caption}}
        return replace(self, sections=sections, private_words=(*self.private_words, sender))

    def by_touch(self) -> "Language":
        """Returns this language with lines that ask for a touch in place of those that ask for a
        word.
        """
        lines = self.section("lines")
        instead = {key: lines.get(key + BY_TOUCH, line) for key, line in lines.items()}
        return replace(self, sections={**self.sections, "lines": instead})

    def own_entry(self, written: str) -> dict[str, str]:
        """A family's name for a tile as a noun, whose kind its article or first letter shows."""
        for pattern, kind in self.setting("own_names"):
            if found := re.fullmatch(pattern, written):
                return {"name": found[1], "kind": kind}
        return {"name": written, "kind": "proper"}
