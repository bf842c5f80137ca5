"""How well one example teaches a word, on the children that no threshold was chosen on.

Four of a child's words stand for the four animals, and then for themselves.
"""

import argparse
import csv
import random
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from voice_game.app.household import household_for
from voice_game.cli.hearing import examples_from, read_for_hearing
from voice_game.conversation.profile import ANIMALS
from voice_game.conversation.question import COMMANDS
from voice_game.hearing.clips import hear_clip
from voice_game.hearing.ears import Ears
from voice_game.hearing.scorers.own_words import Examples
from voice_game.languages.language import Language

_TAUGHT = 4


def held_out_children(manifest: Path) -> list[dict[str, list[Path]]]:
    """Every second one, each as their recordings by word."""
    children: dict[str, dict[str, list[Path]]] = defaultdict(lambda: defaultdict(list))
    with manifest.open(encoding="utf-8", newline="") as rows:
        for row in csv.DictReader(rows, delimiter="\t"):
            if row["set"] == "child-words":
                children[row["speaker"]][row["text"].lower()].append(manifest.parent / row["path"])
    return [children[name] for name in sorted(children)[1::2] if len(children[name]) > _TAUGHT]


def outcomes(
    ears: Ears, language: Language, asked: dict[Path, str], names: list[str], examples: Examples
) -> list[str]:
    vocabulary = language.vocabulary_of({name: (name,) for name in names}, COMMANDS)
    found = []
    for path, meant in asked.items():
        verdict = hear_clip(ears, vocabulary, read_for_hearing(path), examples)
        heard = verdict.answer if verdict.certainty == "sure" and verdict.answer in names else ""
        if meant:
            found.append("right" if heard == meant else "wrong" if heard else "missed")
        else:
            found.append("accepted" if heard else "refused")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("manifest", type=Path)
    household, chance = household_for(argparse.Namespace(language="en")), random.Random(0)
    language = household.language
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with closing(household.engines.ears()) as ears:
        for child in held_out_children(parser.parse_args().manifest):
            words = sorted(child, key=lambda word: -len(child[word]))[:_TAUGHT]
            shown = {word: chance.choice(child[word]) for word in words}
            for case, names in (("as animals", list(ANIMALS[:_TAUGHT])), ("as themselves", words)):
                name_of = dict(zip(words, names, strict=True))
                examples = {
                    name_of[word]: examples_from(ears, language, name_of[word], [path])
                    for word, path in shown.items()
                }
                asked = {
                    path: name_of.get(word, "")
                    for word, paths in child.items()
                    for path in paths
                    if path not in shown.values()
                }
                counts[case].update(outcomes(ears, language, asked, names, examples))
                if names == words:
                    counts["with no examples"].update(outcomes(ears, language, asked, names, {}))
    for case, count in counts.items():
        print(case, dict(sorted(count.items())))


if __name__ == "__main__":
    main()
