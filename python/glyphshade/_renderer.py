"""The entry point."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from . import _native
from ._errors import Error, RenderWarning
from ._numbers import output_options, shard_numbers, whole
from ._rendered import Rendered
from ._scene import Scene, one_layer, records, source

Path = str | os.PathLike[str]


class Outcome(TypedDict):
    """What became of one row. `status` is "ok", "warning", "skipped" or "error"."""

    row: int
    status: str
    file: str | None
    warnings: list[str]
    error: str | None


class Renderer:
    """Holds fonts, limits and caches. One serves many threads, and each draws without the GIL.

    `limits` maps a limit's name to its value. `confine` lets scenes read files only from one folder, and
    `no_files` from none. `font_data` holds the bytes of font files. `strict` turns warnings into errors.
    `font_aliases` maps a font's name to the name or file to draw in instead.
    """

    def __init__(
        self,
        *,
        strict: bool = False,
        limits: Mapping[str, int] | None = None,
        confine: Path | None = None,
        no_files: bool = False,
        font_data: Iterable[bytes] = (),
        font_aliases: Mapping[str, Path] | None = None,
    ) -> None:
        folder = None if confine is None else os.fspath(confine)
        if folder is not None and not os.path.isdir(folder):
            raise Error(f"confine: {folder!r} is not a folder", "io")
        aliases = [(name, os.fspath(font)) for name, font in (font_aliases or {}).items()]
        self._native = _native.Renderer(
            strict, dict(limits or {}), folder, no_files, list(font_data), aliases
        )

    def render(self, scene: Scene, values: Mapping[str, Any] | None = None) -> Rendered:
        """Draws a scene, given as a dict or a file's path. `values` fill its {{placeholders}}."""
        return self._draw(source(scene, values))

    def measure(self, scene: Scene, values: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """A scene's sizes, lines, bounds, fonts, contrast and warnings."""
        return Rendered(self._native.render(source(scene, values))).measurement

    def text(self, text: str, **keys: Any) -> Rendered:
        """Draws one text. It takes a scene's keys, a text layer's keys, and effects by name.

        An effect is True, the text that its flag takes, a dict of its keys, or a list of those:
        `text("Hi", size=150, stroke="6 black", drop_shadow=True)`.
        """
        return self._draw(source(one_layer({"text": text}, keys), None, literal=True))

    def image(self, image: Any, **keys: Any) -> Rendered:
        """As `text`, for one picture: a path, a file's bytes, a Pillow image, an array or a result."""
        return self._draw(source(one_layer({"image": image}, keys), None, literal=True))

    def batch(
        self,
        scene: Scene,
        rows: Path | Iterable[Mapping[str, Any]],
        output: Path | None = None,
        values: Mapping[str, Any] | None = None,
        *,
        format: str | None = None,
        quality: int | None = None,
        max_bytes: int | None = None,
        encoding: str = "utf-8",
        jobs: int | None = None,
        shard: tuple[int, int] = (1, 1),
        check: bool = False,
        skip_existing: bool = False,
        contact_sheet: Path | None = None,
    ) -> list[Outcome]:
        """Draws a template for each row, into the files that `output` names, such as "out/{{id}}.jpg".

        `rows` is a file's path, or dicts. A bad row costs only itself: its outcome says why, and one warning
        counts the rows that need attention. `check` writes nothing, and needs no `output`.
        """
        if output is None and not check:
            raise TypeError("batch() needs an output pattern, unless check is True")
        options: dict[str, Any] = {
            "rows_file": None,
            "records": [],
            "encoding": encoding,
            "output": output_options(format, quality, max_bytes),
            "jobs": None if jobs is None else whole("jobs", jobs),
            "shard": shard_numbers(shard),
            "check": check,
            "skip_existing": skip_existing,
            "contact_sheet": contact_sheet,
        }
        if isinstance(rows, str | os.PathLike):
            options["rows_file"] = rows
        else:
            options["records"] = records(rows)
        pattern = None if output is None else os.fspath(output)
        lines = self._native.batch(source(scene, values), pattern, options)
        outcomes: list[Outcome] = [json.loads(line) for line in lines]
        if flawed := [outcome for outcome in outcomes if outcome["status"] in ("warning", "error")]:
            first = f"row {flawed[0]['row']}: {flawed[0]['error'] or flawed[0]['warnings'][0]}"
            message = f"{len(flawed)} of {len(outcomes)} rows need attention, first {first}"
            warnings.warn(message, RenderWarning, stacklevel=2)
        return outcomes

    def fonts(self, covering: str = "") -> list[str]:
        """The names of the font families that have every character of `covering`."""
        return self._native.fonts(covering)

    def _draw(self, scene: _native.Source) -> Rendered:
        rendered = Rendered(self._native.render(scene))
        for warning in rendered.warnings:
            warnings.warn(warning, RenderWarning, stacklevel=3)
        return rendered
