"""The write side, from files to the store, and the store that the read side opens."""
