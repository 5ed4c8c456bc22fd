"""Giveway from a checkout: the same program as the `giveway` command."""

from game import main

if __name__ == "__main__":
    main()
