"""Sound waiting to be played, which is sent to the phone well before its time."""

import struct
from collections import deque
from dataclasses import dataclass

from voice_game.audio.bed import Bed
from voice_game.audio.device import Playback
from voice_game.audio.samples import Clip, Samples
from voice_game.phone.link import LONGEST_STALL_SECONDS, PhoneOrder, SoundLink, pcm

# A sound starts only when this much of it has arrived, so a stall cannot cut it short.
_OPENING_SECONDS = 3.0
_PIECE_SECONDS = 0.25


@dataclass(eq=False)
class _QueuedSound:
    samples: Samples
    sent: int = 0
    ends_at: int | None = None  # In the link's count of voice samples, once it is all sent.


class PhonePlayback(Playback):
    """It is busy until the phone says that it has played. Only the game's thread uses it."""

    def __init__(self, rate: int) -> None:
        super().__init__()
        self._rate = rate
        self._sounds: deque[_QueuedSound] = deque()
        self.play_on(None)

    @property
    def busy(self) -> bool:
        return bool(self._sounds) or self._voice_taken < self._voice_sent

    def play_on(self, link: SoundLink | None) -> None:
        """A sound that was cut off is played again from its start."""
        self._link = link
        self._voice_sent = self._voice_taken = self._bed_ahead = 0
        self._bed_on_phone: Bed | None = None
        self._gains_on_phone = (1.0, 0.0)
        rate = link.rate if link else self._rate
        clips = (Clip(sound.samples, self._rate) for sound in self._sounds)
        self._sounds = deque(_QueuedSound(clip.at(rate)) for clip in clips)
        if rate != self._rate:
            self._rate, self.bed = rate, None
        self._send()

    def add(self, samples: Samples) -> None:
        if len(samples):
            self._sounds.append(_QueuedSound(samples))
            self._send()

    def hush(self) -> None:
        self._sounds.clear()
        if self._link and self.busy:
            self._link.send(PhoneOrder.HUSH)

    def advance(self, count: int, voice_taken: int = 0) -> None:
        """The time of `count` samples has passed."""
        self._voice_taken = voice_taken
        while self._sounds and (end := self._sounds[0].ends_at) and end <= voice_taken:
            self._sounds.popleft()
        if bed := self.bed:
            bed.skip(count)
            self._bed_ahead = max(0, self._bed_ahead - count)
            if bed.is_over:
                self.bed = None
        self._send()

    def _send(self) -> None:
        if link := self._link:
            # Gains are not sent ahead, so that the music can still be faded at any moment.
            gains = (round(self.level, 3), round(self.bed.gain, 2) if self.bed else 0.0)
            if gains != self._gains_on_phone:
                self._gains_on_phone = gains
                link.send(PhoneOrder.GAINS, struct.pack("<ff", *gains))
            self._send_voice(link)
            self._send_bed(link)

    def _send_voice(self, link: SoundLink) -> None:
        for sound in self._sounds:
            while sound.ends_at is None:
                if not (count := self._next_piece(self._voice_sent - self._voice_taken)):
                    return
                piece = sound.samples[sound.sent : sound.sent + count]
                link.send(PhoneOrder.VOICE, pcm(piece))
                sound.sent += len(piece)
                self._voice_sent += len(piece)
                if sound.sent == len(sound.samples):
                    sound.ends_at = self._voice_sent

    def _send_bed(self, link: SoundLink) -> None:
        if self.bed is not self._bed_on_phone:
            self._bed_on_phone, self._bed_ahead = self.bed, 0
            link.send(PhoneOrder.DROP_BED)
        while self.bed and (count := self._next_piece(self._bed_ahead)):
            link.send(PhoneOrder.BED, pcm(self.bed.unshaped(self._bed_ahead, count)))
            self._bed_ahead += count

    def _next_piece(self, ahead: int) -> int:
        """How many samples to send, when the phone has `ahead` of them still to play."""
        if ahead >= LONGEST_STALL_SECONDS * self._rate:
            return 0
        return round(max(_PIECE_SECONDS * self._rate, _OPENING_SECONDS * self._rate - ahead))
