"""`python -m riad`."""

import sys

from riad.cli import main

if __name__ == "__main__":
    sys.exit(main())
