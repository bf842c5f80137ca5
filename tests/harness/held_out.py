"""Phrasings of each kind that the classifier of meanings never learns from."""

import tomllib
from pathlib import Path
from statistics import mean

FOLDER = Path(__file__).parents[1] / "hearing" / "held_out"


def held_out(language):
    kinds = tomllib.loads((FOLDER / f"{language}.toml").read_text(encoding="utf-8"))
    return [(kind, text) for kind, texts in kinds.items() for text in texts]


def rates(results):
    """`results` are each phrasing's kind, and the meaning that was made of it."""
    others = [(kind, meaning) for kind, meaning in results if kind != "story"]
    stories = [meaning for kind, meaning in results if kind == "story"]
    return {
        "told apart": mean(meaning.kind == kind for kind, meaning in others),
        "kept out of the story": mean(not meaning.is_told for _, meaning in others),
        "missed, and a thing said back": mean(m.is_told and bool(m.thing) for _, m in others),
        "upset, and thrown away": mean(
            not (m.is_told or m.is_set_aside) for kind, m in others if kind == "upset"
        ),
        "stories taken for another kind": mean(not meaning.is_told for meaning in stories),
    }
