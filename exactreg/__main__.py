"""`python -m exactreg`."""

import sys

from exactreg.cli import program

if __name__ == "__main__":
    sys.exit(program())
