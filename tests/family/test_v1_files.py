"""Files as the first release wrote and read them. They must go on opening, so never edit them."""

import io
from pathlib import Path

from PIL import Image

from voice_game.audio.files import read_sound
from voice_game.family.own_tiles import OwnTile, load_own_tiles
from voice_game.family.pictures import shareable_picture
from voice_game.family.settings import describe, load_settings

HOME = Path(__file__).parent / "v1-files"
WRITTEN = {
    None: "language=fr,voice=system,speed=0.8,volume=0.6,microphone=USB Audio #2,speaker=Jabra,"
    "quiet=yes,time_limit=20,daytime=yes,plain=yes,ears=vosk,bag=fair,real_box=yes,talk_over=no,"
    "patience=more,answering=any-sound,pace=4",
    "Zoé": "animal=bear,patience=unlimited,answering=one-switch,pace=6,press_to_finish=yes,"
    "play_voice_back=no,draw_level=ear,malin_level=easy",
    "Tom": "animal=fox,patience=more,answering=any-sound,pace=4",
}


def test_every_setting_opens():
    read = {(each.child, f"{each.key}={each.value}") for each in describe(load_settings(HOME))}
    assert {(who, line) for who, lines in WRITTEN.items() for line in lines.split(",")} <= read


def test_every_tile_opens_with_its_picture_and_sound():
    dog, house = load_own_tiles(HOME).values()
    assert dog == OwnTile("dog", "Rex", sound=HOME / "tiles/rex.wav")
    assert house == OwnTile(
        "own-grannys-house-309417",
        "Granny's house",
        "At Granny's house there was",
        picture=HOME / "tiles/photos/granny.png",
    )
    assert read_sound(dog.sound).seconds == 0.1
    assert Image.open(io.BytesIO(shareable_picture(house.picture).data)).size == (8, 6)
