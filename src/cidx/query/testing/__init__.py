"""Which tests may run some changed code, and the commands that run them."""
