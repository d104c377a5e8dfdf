"""What Lua's extractor writes and its meaning reads."""

RETURNED = ""  # the name of the export that stands for what a file returns
