"""A call frees its pixels when it ends, without waiting for Python's cycle collector."""

import contextlib
import gc
import pickle

import glyphshade
import numpy as np
import pytest
from PIL import Image

PIXELS = np.full((20, 30, 3), 200, np.uint8)
CARD = {"canvas": (30, 20), "background": PIXELS, "layers": [{"text": "{{title}}", "fill": "black"}]}
PHOTO = {"layers": [{"image": "{{photo}}"}]}


def refused(error, call, *arguments, **keys):
    """Unlike `pytest.raises`, this keeps no traceback, which would be a cycle of the test's own."""
    with contextlib.suppress(error):
        call(*arguments, **keys)
        pytest.fail("the call was not refused")


CALLS = {
    "an array as the background": lambda: glyphshade.text("Hi", fill="black", background=PIXELS),
    "a Pillow image": lambda: glyphshade.image(Image.fromarray(PIXELS), stroke="2 red"),
    "a result as a picture": lambda: glyphshade.image(glyphshade.image(PIXELS)),
    "a picture as a value": lambda: glyphshade.render(PHOTO, {"photo": PIXELS}),
    "nested lists as a value": lambda: glyphshade.measure(CARD, {"title": [["a", 1]]}),
    "a batch": lambda: glyphshade.batch(CARD, [{"title": "a"}], check=True),
    "a list of layers": lambda: glyphshade.layers(CARD),
    "a result as an array": lambda: np.asarray(glyphshade.image(PIXELS)),
    "a pickled result": lambda: pickle.loads(pickle.dumps(glyphshade.image(PIXELS))).to_bytes(),
    "a renderer of its own": lambda: pickle.loads(pickle.dumps(glyphshade.Renderer())).image(PIXELS),
    "an error in the engine": lambda: refused(glyphshade.Error, glyphshade.image, PIXELS, sise=1),
    "an error in Python": lambda: refused(TypeError, glyphshade.image, PIXELS, opacity=object()),
}


@pytest.mark.filterwarnings("ignore::glyphshade.RenderWarning")
@pytest.mark.parametrize("name", CALLS)
def test_a_call_leaves_no_reference_cycle(name):
    # The first call imports modules and fills caches, which makes cycles that happen only once.
    CALLS[name]()
    gc.collect()
    gc.disable()
    try:
        CALLS[name]()
        assert gc.collect() == 0
    finally:
        gc.enable()
