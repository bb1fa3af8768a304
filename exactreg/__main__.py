"""`python -m exactreg`."""

import sys

from exactreg.cli import main

if __name__ == "__main__":
    sys.exit(main())
