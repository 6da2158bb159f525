"""`python -m takkart`."""

from takkart.cli import main

if __name__ == "__main__":
    main()
