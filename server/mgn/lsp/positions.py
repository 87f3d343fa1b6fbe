"""Columns in code points, to and from the editor's UTF-8, UTF-16 or UTF-32 units."""

from typing import NamedTuple


class Encoding(NamedTuple):
    codec: str
    unit_bytes: int

    def to_units(self, text: str, column: int) -> int:
        if text.isascii():
            return column
        return len(text[:column].encode(self.codec, "surrogatepass")) // self.unit_bytes

    def to_column(self, text: str, units: int) -> int:
        """A position inside a character counts as before it; one past the line, as at its end."""
        text = text.rstrip("\r\n")
        if text.isascii():
            return min(units, len(text))
        for column, character in enumerate(text):
            units -= self.to_units(character, 1)
            if units < 0:
                return column
        return len(text)


ENCODINGS = {
    "utf-8": Encoding("utf-8", 1),
    "utf-16": Encoding("utf-16-le", 2),
    "utf-32": Encoding("utf-32-le", 4),
}
