"""Text on standard output: plain for programs, in colour on a terminal."""

import sys

_STYLES = (
    (r"(?m)^\s*\d+(?:-\d+)?\b", "green"),
    (r"(?m)(?:^|(?<=\s))[^\s:()]+[./][^\s:()]+:\d+(?:-\d+)?|^[^\s:]+[./][^\s:]*$", "magenta"),
    (r"(?m)^(?:confirmed|possible)\b.*$", "bold"),
    (r"(?m)^.*cursor=\S+$", "dim"),
)


def print_text(text: str) -> None:
    if not sys.stdout.isatty() or text.startswith('{"'):
        print(text)
        return
    from rich.console import Console
    from rich.text import Text

    styled = Text(text)
    for pattern, style in _STYLES:
        styled.highlight_regex(pattern, style)
    Console().print(styled, soft_wrap=True)
