"""The results of matting tools and face detectors, as they come."""

import io
from types import SimpleNamespace

import glyphshade
import numpy as np
import pytest
from PIL import Image

# The photo is 400 x 100, and its subject is the red box (320, 30, 40, 50).
IS_SUBJECT = np.zeros((100, 400), bool)
IS_SUBJECT[30:80, 320:360] = True
GREY = IS_SUBJECT * np.uint8(255)
PHOTO = np.dstack([GREY, GREY * 0, GREY * 0])
CUT_OUT = np.dstack([PHOTO, GREY])
AREA = 40 * 50

FACE = SimpleNamespace(bounding_box=SimpleNamespace(origin_x=320, origin_y=30, width=40, height=50))
# These are in the forms of OpenCV's cascades, of its YuNet, and of MediaPipe.
DETECTED = [
    np.array([[320, 30, 40, 50]], np.int32),
    np.array([[320.2, 30, 39.8, 50, *[330] * 10, 0.9]], np.float32),
    SimpleNamespace(detections=[FACE]),
    [FACE],
    FACE,
]
BOXES = [
    (320, 30, 40, 50),
    [(320, 30, 20, 50), [340, 30, 20, 50]],
    [np.array([320, 30, 40, 50])],
    np.array([320, 30, 40, 50]),
    [0.8, 0.3, 0.1, 0.5],
    np.array([[0.8, 0.3, 0.1, 0.5]], np.float32),
]


def encoded(array):
    file = io.BytesIO()
    Image.fromarray(array).save(file, "PNG")
    return file.getvalue()


# rembg gives back the type that it was given, as a cut-out or as a mask.
MATTES = [
    *(form(array) for array in (GREY, CUT_OUT) for form in (Image.fromarray, np.asarray, encoded)),
    IS_SUBJECT,
    IS_SUBJECT.astype(np.float32),
]
LABELS = [IS_SUBJECT.astype(np.uint8), IS_SUBJECT.astype(np.int64)]


def red_in_view(subject, values=None):
    scene = {"canvas": [100, 100], "background": {"image": PHOTO, "subject": subject}}
    return (np.asarray(glyphshade.render(scene, values))[..., 0] > 127).sum()


@pytest.mark.parametrize("subject", [*DETECTED, *BOXES, *MATTES, *LABELS])
def test_a_crop_keeps_the_subject(subject):
    assert red_in_view(subject) == AREA


@pytest.mark.parametrize("subject", [*DETECTED, [[0.8, 0.3, 0.1, 0.5]], *MATTES])
def test_a_subject_may_be_a_value(subject):
    assert red_in_view("{{found}}", {"found": subject}) == AREA


@pytest.mark.parametrize("nothing", [(), [], None, np.empty((0, 4), int), SimpleNamespace(detections=[])])
def test_a_detector_may_find_nothing(nothing):
    assert red_in_view(nothing) == red_in_view("{{found}}", {"found": nothing}) == 0


@pytest.mark.parametrize("matte", [*MATTES, *LABELS])
def test_a_matte_cuts_its_picture_out(matte):
    cut = glyphshade.image(PHOTO, matte=matte, padding=0)
    assert np.array_equal(np.asarray(cut)[..., 3], GREY)


def test_a_box_outside_the_picture_is_an_error():
    with pytest.raises(glyphshade.Error, match=r"background\.subject.*outside the picture"):
        red_in_view(np.array([[500, 30, 40, 50]]))
