"""Every time, level and probability that endpointing goes by. Times are rounded to frames."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class EndpointingParameters:
    # Telling a voice from other sound (vad.py and voicing.py).
    voice_begins_probability: float = 0.4
    voice_continues_probability: float = 0.25
    # Silero misses a very quiet child, so the loudest recent frame is lifted towards this level.
    target_level_db: float = -22.0
    most_gain_db: float = 18.0
    peak_release_db_per_second: float = 10.0
    # In an echoing room Silero gives a word only a hint, and only at its start. So for a while
    # after a hint, a sound counts as a voice if it has a pitch and stands out.
    hint_probability: float = 0.12
    hint_seconds: float = 0.5
    hinted_most_under_peak_db: float = 14.0
    hinted_least_over_floor_db: float = 6.0
    # A sound of any kind counts if it is well over the room's recent noise floor.
    floor_seconds: float = 3.0
    sound_least_over_floor_db: float = 10.0
    sound_least_level_db: float = -58.0

    # A whisper (whispers.py) is a quiet sound with little pitch, of which Silero gave some hint.
    whisper_hint_probability: float = 0.1
    whisper_loudest_db: float = -24.0
    whisper_most_under_peak_db: float = 22.0
    whisper_most_pitched_share: float = 0.4
    shortest_whisper_seconds: float = 0.15
    longest_whispered_answer_seconds: float = 1.5
    whisper_pause_seconds: float = 0.25

    # The margins that are kept around an answer. The detector is late for a soft "f" or "th".
    lead_in_seconds: float = 0.3
    tail_seconds: float = 0.1
    # From afar the detector loses a word's soft ends, so a second hearing has wider margins.
    wide_lead_in_seconds: float = 0.5
    wide_tail_seconds: float = 0.38
    # Scoring starts after the tail, or after this pause if Vosk has heard an answer already.
    early_scoring_pause_seconds: float = 0.06

    # The pause that ends an answer. The less sure the game is, the longer it waits for more.
    clear_pause_seconds: float = 0.16  # This is longer than the closure inside "toothbrush".
    sure_pause_seconds: float = 0.29
    false_start_pause_seconds: float = 0.7
    likely_word_pause_seconds: float = 0.7  # "Did you say…?" still takes any of the answers.
    unsure_pause_seconds: float = 1.8
    unfinished_pause_seconds: float = 3.0
    any_voice_pause_seconds: float = 0.3
    any_sound_pause_seconds: float = 0.13

    # These are amounts of voice. What is shorter than the first may be a breath or a false start.
    false_start_seconds: float = 0.22
    short_cry_seconds: float = 0.7
    one_word_seconds: float = 0.9

    # A turn is cut off at any of these lengths.
    longest_hum_seconds: float = 0.6
    longest_speech_seconds: float = 8.0
    longest_turn_seconds: float = 16.0

    # A story sentence (sentence.py). A child may think for 2.5 s, and the detector can miss a soft
    # syllable on either side of that pause.
    sentence_pause_seconds: float = 3.2
    whispering_pauses: int = 6  # Whispers that Silero misses can stretch the pause so many times.
    sentence_margin_seconds: float = 0.5
    longest_sentence_seconds: float = 120.0

    # Cutting a finished recording into segments of speech (segmenting.py). Segments are brief, so
    # that a caption needs little memory and an answer never waits long behind one.
    segment_margin_seconds: float = 0.25
    least_recorded_voice_seconds: float = 0.15
    longest_segment_seconds: float = 10.0


ENDPOINTING = EndpointingParameters()
# These are for a child whose `patience` setting asks for more time.
PATIENT_ENDPOINTING = replace(
    ENDPOINTING,
    likely_word_pause_seconds=4.0,
    unsure_pause_seconds=4.0,
    unfinished_pause_seconds=7.0,
    longest_turn_seconds=30.0,
    sentence_pause_seconds=7.0,
)
