"""Times a call from Python on a canvas so small that the figure is nearly all overhead.

The engine's own work is included, so this bounds what Python adds to a call from Rust.
"""

import timeit

import glyphshade

EFFECTS = [{"type": "stroke", "width": 2}, {"type": "drop-shadow", "offset": [4, 4], "blur": 8}]
SCENE = {"canvas": [1, 1], "background": "#369", "layers": [{"text": "", "size": 9, "effects": EFFECTS}]}
CALLS = {
    "render": lambda: glyphshade.render(SCENE),
    "text": lambda: glyphshade.text("", canvas=(1, 1), size=9, stroke="2 black", drop_shadow=True),
}
for name, call in CALLS.items():
    print(f"{name:8}{min(timeit.repeat(call, number=1000, repeat=5)):.3f} ms")
