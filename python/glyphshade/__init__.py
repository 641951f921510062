"""Turns text into finished titles, banners and thumbnails.

    glyphshade.text("Hi", style="neon", size=150).save("hi.png")

All functions here but `styles` are the methods of one shared `Renderer`.
"""

from . import keys
from ._errors import Error, RenderWarning
from ._native import styles
from ._rendered import Rendered
from ._renderer import Renderer
from ._types import Outcome

_shared = Renderer()
batch = _shared.batch
fonts = _shared.fonts
image = _shared.image
layers = _shared.layers
measure = _shared.measure
render = _shared.render
style_names = _shared.style_names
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
    "keys",
    "layers",
    "measure",
    "render",
    "style_names",
    "styles",
    "text",
]
