"""`python -m voice_game` is the `voice-game` command."""

import sys

from voice_game.cli.main import main

sys.exit(main())
