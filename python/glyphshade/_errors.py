"""What glyphshade raises and warns with."""

import re


class Error(Exception):
    """A scene that cannot be drawn, or a file that cannot be read or written.

    `kind` is "invalid", "font", "missing_glyph", "overflow", "picture", "limit", "io", "denied", "warning"
    or, for a bug in glyphshade, "internal".
    """

    def __init__(self, message: str, kind: str = "invalid") -> None:
        super().__init__(message)
        # The engine spells a kind as Rust does, so "MissingGlyph" becomes "missing_glyph".
        self.kind = re.sub("(?<=[a-z])(?=[A-Z])", "_", kind).lower()


class RenderWarning(UserWarning):
    """Something was drawn, but perhaps not as meant."""

    @property
    def kind(self) -> str | None:
        """The name that ends the message, such as "low-contrast", which a `Renderer` takes in `allow`."""
        named = re.search(r" \[([a-z-]+)\]$", str(self))
        return named[1] if named else None
