"""Cuts the device's sound into frames, with the echo removed and voice detected."""

from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from voice_game.audio.conditioning import SILENT_DB, OffsetRemover
from voice_game.audio.device import Device
from voice_game.audio.echo import EchoGuard
from voice_game.audio.live_resampler import LiveResampler
from voice_game.audio.samples import HEARING_RATE, Clip, Samples, decibels
from voice_game.hearing.endpointing.frames import FRAME, frames_in
from voice_game.hearing.endpointing.vad import EnergyDetector, VoiceDetector
from voice_game.host.crying import CryingDetector
from voice_game.messages import Message

_REMEMBERED_SECONDS = 2.0
_NO_VOICE = 0.1
_SETTLED_FRAMES, _STALE_FRAMES = 1, frames_in(3)


@dataclass(frozen=True, eq=False)
class Frame:
    samples: Samples  # For the recognisers: at their rate, without the narrator.
    raw: Clip  # The same moment at the microphone's own quality.
    voice: float  # The probability of a voice.
    echoing: bool
    interrupted: bool
    background: bool = False  # The frame holds nothing but faint talk that never stops.


class Microphone:
    def __init__(self, device: Device) -> None:
        self.guard = EchoGuard(_detector_for(device).probability)
        self._recent: deque[Frame] = deque(maxlen=frames_in(_REMEMBERED_SECONDS))
        self.dead_frames = 0  # In a row, with less than a live microphone's hiss.
        self._device = device
        self._detector = _detector_for(device)
        self._voiceless = 0
        self._crying = CryingDetector()
        self._restart()

    def _restart(self) -> None:
        self._rates = (self._device.microphone_rate, self._device.speaker_rate)
        self._resamplers = [LiveResampler(rate, HEARING_RATE) for rate in self._rates]
        self._raw = self._heard = self._played = np.zeros(0, np.float32)
        self._frames = self._raw_taken = 0
        self._offset = OffsetRemover()

    @property
    def notices(self) -> list[Message]:
        return [] if isinstance(self._detector, EnergyDetector) else self._detector.notices

    @property
    def hears_crying(self) -> bool:
        return self._crying.detected

    @property
    def can_talk_over(self) -> bool:
        return self.guard.can_talk_over

    def overlook_crying(self) -> None:
        self._crying.overlook()

    def earlier_frames(self, count: int, *, with_voice: bool) -> list[Frame]:
        """What was just heard. Unless a child is known to be in it, none of it counts as voice."""
        frames = list(self._recent)[-count:]
        if with_voice:
            return frames
        return [
            replace(frame, voice=0.0, samples=frame.samples * (not frame.echoing))
            for frame in frames
        ]

    def next_frame(self, *, muted: bool = False) -> Frame:
        while min(len(self._heard), len(self._played)) < FRAME:
            self._read_block()
        rate = self._rates[0]
        self._frames += 1
        count = self._frames * FRAME * rate // HEARING_RATE - self._raw_taken
        self._raw_taken += count
        raw, self._raw = self._raw[:count], self._raw[count:]
        heard, self._heard = self._heard[:FRAME], self._heard[FRAME:]
        played, self._played = self._played[:FRAME], self._played[FRAME:]
        self.dead_frames = 0 if decibels(raw) > SILENT_DB else self.dead_frames + 1

        if not self._device.has_microphone:
            frame = Frame(heard, Clip(raw, rate), 0.0, echoing=False, interrupted=False)
        else:
            self._crying.add(heard * (not muted), played)
            cleaned = self.guard.process(heard, played)
            samples = np.zeros_like(heard) if muted else cleaned.samples
            frame = Frame(
                samples,
                Clip(np.zeros_like(raw) if muted else raw, rate),
                self._voice_in(samples, cleaned.echoing),
                cleaned.echoing,
                cleaned.interrupted and not muted,
            )
        self._recent.append(frame)
        return frame

    def _voice_in(self, samples: Samples, echoing: bool) -> float:
        """Left running on echo and silence, Silero grows deaf to a short word, so it is reset."""
        echo_over = bool(self._recent) and self._recent[-1].echoing and not echoing
        if self._voiceless >= (_SETTLED_FRAMES if echo_over else _STALE_FRAMES):
            self._detector.reset()
            self._voiceless = 0
        probability = self._detector.probability(samples)
        self._voiceless = self._voiceless + 1 if probability < _NO_VOICE else 0
        return probability

    def _read_block(self) -> None:
        block = self._device.read()
        if self._rates != (self._device.microphone_rate, self._device.speaker_rate):
            self._restart()  # Another device has been plugged in.
        heard, played = self._resamplers
        sound = self._offset.centred(block.microphone)
        self._raw = np.concatenate([self._raw, sound])
        self._heard = np.concatenate([self._heard, heard.add(sound)])
        self._played = np.concatenate([self._played, played.add(block.played)])


def _detector_for(device: Device) -> VoiceDetector | EnergyDetector:
    """Silero is slow to load, and with no microphone it is never asked."""
    return VoiceDetector() if device.has_microphone else EnergyDetector()
