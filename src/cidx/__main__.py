"""`python -m cidx`."""

from cidx.app.cli.main import main

if __name__ == "__main__":
    main()
