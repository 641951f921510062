"""Taking the results of face detectors and of matting tools as they come.

The engine reads a bare number in a box as a fraction of the picture, and detectors count in pixels. So a
box in pixels gets that unit here.
"""

from __future__ import annotations

import numbers
from typing import Any

# Each row of a detector's array is a box. OpenCV's YuNet adds five landmarks and a score.
BOX_ROW_LENGTHS = (4, 15)

Box = list[Any]


def is_detected(value: Any) -> bool:
    """Returns whether a value can only be a detector's result, whichever key it is for."""
    if hasattr(value, "detections") or hasattr(value, "bounding_box"):
        return True
    if isinstance(value, list | tuple):
        return bool(value) and hasattr(value[0], "bounding_box")
    shape: Any = getattr(value, "shape", ())
    is_rows = len(shape) == 2 and shape[1] in BOX_ROW_LENGTHS and hasattr(value, "dtype")
    # Bytes and switches are a narrow picture's pixels.
    return is_rows and str(value.dtype) not in ("uint8", "bool")


def is_boxes(value: Any) -> bool:
    """Returns whether the value of `subject` is one or more boxes, and not a matte."""
    return is_detected(value) or isinstance(value, list | tuple) or getattr(value, "ndim", 0) == 1


def boxes(value: Any) -> list[Any]:
    """Returns one box, or a list of boxes, in the form that the engine takes."""
    if hasattr(value, "detections"):
        return boxes(value.detections or [])
    if hasattr(value, "bounding_box"):
        # This is one of MediaPipe's detections.
        box = value.bounding_box
        return with_unit([box.origin_x, box.origin_y, box.width, box.height])
    items = value.tolist() if hasattr(value, "tolist") else list(value)
    if len(items) in BOX_ROW_LENGTHS and all(isinstance(item, numbers.Real) for item in items):
        return with_unit(items[:4])
    # The engine has the words for anything that is no box.
    return [boxes(item) if is_boxes(item) else item for item in items]


def with_unit(box: Box) -> Box:
    """Marks a box as being in pixels if it is too wide and too tall to be in fractions."""
    _, _, width, height = box
    return [f"{float(number)}px" for number in box] if width > 1 and height > 1 else box


def as_matte(value: Any) -> Any:
    """Returns a segmentation's array of the whole numbers 0 and 1 as one of switches, in which 1 is white."""
    kind = getattr(getattr(value, "dtype", None), "kind", "")
    is_labels = kind in ("i", "u") and value.ndim >= 2 and ((value == 0) | (value == 1)).all()
    return value.astype(bool) if is_labels else value
