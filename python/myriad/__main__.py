"""The `myriad` command: this process becomes the program that lies in the package."""

import os
import signal
import sys
from pathlib import Path

from myriad._devices import offer_lavapipe


def main() -> None:
    offer_lavapipe()
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(Path(__file__).parent / "bin/myriad", ["myriad", *sys.argv[1:]])


if __name__ == "__main__":
    main()
