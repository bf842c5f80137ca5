"""An offline bedtime game that small children play by speaking.

Every module of this package is internal and may change in any release. What stays stable is the
`voice-game` command, its trace, and the files it stores (docs/command-line.md).
"""

import os

__all__: list[str] = []

# These libraries read their switches on import, in this process and in every worker.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# Plain HTTPS is the only way of downloading that has been tested, and it reports to nobody.
os.environ["HF_HUB_DISABLE_XET"] = "1"
os.environ.setdefault("OMP_THREAD_LIMIT", "1")
# Our arrays are small: a pool of BLAS threads would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
