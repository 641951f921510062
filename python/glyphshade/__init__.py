"""Turns text into finished titles, banners and thumbnails.

    glyphshade.text("Hi", style="neon", size=150).save("hi.png")

The functions here are the methods of one shared `Renderer`.
"""

from ._errors import Error, RenderWarning
from ._native import styles
from ._rendered import Rendered
from ._renderer import Outcome, Renderer

_shared = Renderer()
batch = _shared.batch
fonts = _shared.fonts
image = _shared.image
measure = _shared.measure
render = _shared.render
text = _shared.text

__all__ = [
    "Error",
    "Outcome",
    "RenderWarning",
    "Rendered",
    "Renderer",
    "batch",
    "fonts",
    "image",
    "measure",
    "render",
    "styles",
    "text",
]
