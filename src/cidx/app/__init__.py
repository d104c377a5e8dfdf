"""The ways in: the tools, their text, the command line, the server and the installer."""
