"""Hides text from a parser or a scanner while every offset and line break stays where it is."""

_SPACES = bytes(byte if byte == ord("\n") else ord(" ") for byte in range(256))


def blanked(text: bytes | bytearray) -> bytes:
    return bytes(text.translate(_SPACES))
