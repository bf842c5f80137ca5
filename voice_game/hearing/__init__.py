"""From microphone samples to answers and captions. Internal.

An answer passes through these stages, and `listener.py` takes it from one to the next:

    endpointing/   finds where a voice begins, and when the child has finished
    enhancement/   takes the room's reverberation and noise out of the speech
    scorers/       give numbers for each offered answer, and judge nothing
    decision.py    turns those numbers into the verdict

A story sentence is endpointed too, and then goes to `sentences/`, which writes its caption.

`ears.py` runs the scorers in worker processes, behind the protocol in `recogniser.py`. `features/`
holds the signal processing that several stages share, and `wording.py` compares words.
"""
