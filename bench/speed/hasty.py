"""`takkart`, except that the housekeeping of an hour comes every few seconds."""

from takkart.cli import main
from takkart.cli.serve import garbage
from takkart.store.sqlite import store

if __name__ == "__main__":
    garbage.FULL_SECONDS = store.SWEEP_SECONDS = 4
    main()
