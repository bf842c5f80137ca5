"""Text from bytes, however a family's editor or terminal encoded it."""


def text_from(data: bytes) -> str | None:
    """It goes by a byte-order mark, then UTF-8, then Windows-1252. None if `data` is not text."""
    from bs4 import UnicodeDammit

    text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    return None if text is None or "\0" in text else text
