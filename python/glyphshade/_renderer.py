"""The `Renderer`, whose methods are also the package's functions."""

from __future__ import annotations

import functools
import json
import logging
import os
import pickle
import warnings
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import output_options, shard_numbers, whole_number
from ._errors import Error, RenderWarning
from ._one_layer import one_layer
from ._rendered import Rendered, issue_warnings
from ._rows import axis, records
from ._scene import Scene, SceneSource
from ._types import Number, Outcome, Path, Picture, Subsampling
from ._values import Values
from .keys import ImageOptions, TextOptions, WarningKind

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Windows cannot fork.
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_native.before_fork,
        after_in_parent=_native.after_fork_in_parent,
        after_in_child=_native.after_fork_in_child,
    )


@functools.lru_cache(maxsize=4)
def restored_renderer(options: bytes) -> _native.Renderer:
    """Returns the engine for these pickled options.

    A worker process unpickles its renderer anew for each task. Keeping the last few engines lets those tasks
    share fonts and caches.
    """
    return _native.Renderer(pickle.loads(options))


def existing_folder(option: str, folder: Path) -> str:
    """Checks an option that names a folder. A mistyped folder would otherwise show only as a refused file."""
    if not os.path.isdir(folder):
        raise Error(f"{option}: {os.fspath(folder)!r} is not a folder", "io")
    return os.fspath(folder)


def warn_of_flawed_rows(outcomes: list[Outcome]) -> None:
    """Issues one warning for a whole batch, if any row has a warning or an error."""
    flawed = [outcome for outcome in outcomes if outcome["status"] in ("warning", "error")]
    if flawed:
        first = flawed[0]
        cause = first["error"] or first["warnings"][0]
        message = f"{len(flawed)} of {len(outcomes)} rows need attention, first row {first['row']}: {cause}"
        warnings.warn(message, RenderWarning, stacklevel=3)


def note_left_out(kind: str, rows: list[int], advice: str) -> None:
    """Logs the rows that a sheet has and the batch does not. Filtering is no mistake to warn of."""
    if rows:
        message = "%d of the sheet's rows are left out as %s rows, first row %d%s"
        logging.getLogger("glyphshade").warning(message, len(rows), kind, rows[0], advice)


class Renderer:
    """Holds fonts, limits and caches. One serves many threads, and each draws without the GIL.

    `limits` maps a limit's name to its value. `confine` lets scenes read files only from one folder, and
    `no_files` from none. `font_data` holds the bytes of font files. `strict` turns warnings into errors.
    `font_aliases` maps a font's name to the name or file to draw in instead. `allow` names kinds of warning
    that are silent, and pass `strict`. `style_data` maps a name to the bytes of an .asl pack.

    `files` maps a name to a file's bytes, which scenes find before any file on the disk. `allow_files` names
    folders whose files a cell or a string among `values` may name, besides those of the template and the rows
    and the working folder.

    Pickling one keeps its options, and not its caches.
    """

    def __init__(
        self,
        *,
        strict: bool = False,
        limits: Mapping[str, int] | None = None,
        files: Mapping[str, bytes] | None = None,
        allow_files: Path | Iterable[Path] = (),
        confine: Path | None = None,
        no_files: bool = False,
        font_data: Iterable[bytes] = (),
        font_aliases: Mapping[str, Path] | None = None,
        allow: WarningKind | Iterable[WarningKind] = (),
        style_data: Mapping[str, bytes] | None = None,
    ) -> None:
        folder = None if confine is None else existing_folder("confine", confine)
        allowed = [allow_files] if isinstance(allow_files, str | os.PathLike) else allow_files
        self._options: dict[str, Any] = {
            "strict": bool(strict),
            "allow": [allow] if isinstance(allow, str) else list(allow),
            "limits": dict(limits or {}),
            "files": list((files or {}).items()),
            # Folders are kept absolute, because a process that unpickles this may have another working
            # folder.
            "allow_files": [
                os.path.join(os.getcwd(), existing_folder("allow_files", one)) for one in allowed
            ],
            "confine": None if folder is None else os.path.join(os.getcwd(), folder),
            "no_files": bool(no_files),
            "font_data": list(font_data),
            "font_aliases": [(name, os.fspath(font)) for name, font in (font_aliases or {}).items()],
            "style_data": list((style_data or {}).items()),
        }
        self._native = _native.Renderer(self._options | {"confine": folder})

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_native"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=restored_renderer(pickle.dumps(state["_options"])))

    def render(self, scene: Scene, values: Any = None) -> Rendered:
        """Draws a scene, given as a dict or the path of a scene file or a .psd.

        `values`, a dict or a row of a table, fill its {{placeholders}} or replace a .psd's layers by name.
        """
        return self._draw(SceneSource(scene), values)

    def measure(self, scene: Scene, values: Any = None) -> dict[str, Any]:
        """Returns a scene's sizes, lines, words, spans, bounds, fonts, contrast and warnings."""
        return Rendered(self._render(SceneSource(scene), values)).measurement

    def text(self, text: str, **keys: Unpack[TextOptions]) -> Rendered:
        """Draws one text. It takes a scene's keys, a text layer's keys, and effects by name.

        An effect is True, the text that its flag takes, a dict of its keys, or a list of those:
        `text("Hi", size=150, stroke="6 black", drop_shadow=True)`.
        """
        return self._draw(SceneSource(one_layer({"text": text}, keys), has_placeholders=False))

    def image(self, image: Picture, **keys: Unpack[ImageOptions]) -> Rendered:
        """Draws one picture, with keys as `text` takes them.

        The picture is a path, a file's bytes, a Pillow image, an array or a result.
        """
        return self._draw(SceneSource(one_layer({"image": image}, keys), has_placeholders=False))

    def batch(
        self,
        scene: Scene,
        rows: Any,
        output: Path | None = None,
        values: Any = None,
        *,
        format: str | None = None,
        quality: Number | None = None,
        max_bytes: Number | None = None,
        subsampling: Subsampling | None = None,
        smallest: bool = False,
        encoding: str = "utf-8",
        sheet: str | None = None,
        keep_empty: bool = False,
        hidden_rows: bool = False,
        each: Mapping[str, Iterable[str | int | Path]] | None = None,
        jobs: Number | None = None,
        shard: tuple[int, int] = (1, 1),
        check: bool = False,
        skip_existing: bool = False,
        contact_sheet: Path | None = None,
    ) -> list[Outcome]:
        """Draws a template for each row, into the files that `output` names, such as "out/{{id}}.jpg".

        `rows` is the path of a CSV, JSON or workbook file or of a folder of Markdown posts,
        a data frame, or any iterable of mappings. Missing values are empty cells. `sheet` names a
        workbook's sheet, and `keep_empty` draws empty rows too.
        `hidden_rows` draws the rows that a sheet hides or filters, which are otherwise logged and left out.
        `each={"lang": ["en", "ja"]}` draws every row once for each of those values of {{lang}}.

        A bad row costs only itself: its outcome says why, and one warning
        counts the rows that need attention. `check` writes nothing, and needs no `output`.
        """
        if output is None and not check:
            raise TypeError("batch() needs an output pattern, unless check is True")
        options: dict[str, Any] = {
            "rows_file": None,
            "records": [],
            "encoding": encoding,
            "sheet": sheet,
            "keep_empty": keep_empty,
            "hidden_rows": hidden_rows,
            "each": [axis(name, choices) for name, choices in (each or {}).items()],
            "output": output_options(format, quality, max_bytes, subsampling, smallest),
            "jobs": None if jobs is None else whole_number("jobs", jobs),
            "shard": shard_numbers(shard),
            "check": check,
            "skip_existing": skip_existing,
            "contact_sheet": contact_sheet,
        }
        template = self._native.open(SceneSource(scene))
        given = Values(template, values)
        if isinstance(rows, str | os.PathLike):
            options["rows_file"] = rows
        else:
            options["records"] = records(rows, given)
        pattern = None if output is None else os.fspath(output)
        lines, hidden, totals = self._native.batch(template, given, pattern, options)
        note_left_out("hidden or filtered", hidden, "; hidden_rows=True keeps such rows")
        note_left_out("totals", totals, "")
        outcomes: list[Outcome] = [json.loads(line) for line in lines]
        warn_of_flawed_rows(outcomes)
        return outcomes

    def fonts(self, covering: str = "") -> list[str]:
        """Returns the names of the font families that have every character of `covering`."""
        return self._native.fonts(covering)

    def style_names(self, pack: Path) -> list[str]:
        """Returns the names of the styles in an .asl pack, in the order of their numbers."""
        return self._native.style_names(os.fspath(pack))

    def layers(self, scene: Scene) -> list[dict[str, Any]]:
        """Returns the number, name, kind, text and fonts of each layer of a template or a .psd."""
        return list(json.loads(self._native.open(SceneSource(scene)).layers()))

    def _render(self, scene: SceneSource, values: Any) -> _native.Rendered:
        template = self._native.open(scene)
        return self._native.render(template, Values(template, values))

    def _draw(self, scene: SceneSource, values: Any = None) -> Rendered:
        rendered = Rendered(self._render(scene, values), self._options["strict"])
        issue_warnings(rendered.warnings, stacklevel=4)
        return rendered
