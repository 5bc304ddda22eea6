"""`race-server` with a wall clock that shows whatever the file CLOCK_FILE says, in milliseconds."""

import os
import time
from pathlib import Path

from race_server.cli.main import main

if __name__ == "__main__":
    time.time_ns = lambda: int(Path(os.environ["CLOCK_FILE"]).read_text()) * 1_000_000
    main()
