"""Lines of text in a picture. The `ocr` extra installs the library, with its models inside."""

import math
import os
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from folkmoot.core import sizes
from folkmoot.core.errors import UnreadableError
from folkmoot.evidence.reading.characters import normalise
from folkmoot.evidence.reading.pdf.lines import Line, by_baseline

ILLEGIBLE = "holds only pictures, in which OCR can make out no text. Give a sharper scan."
TASK = "Reading scanned pages"
LONGEST_SIDE = 2000
"""In pixels: about 170 dots an inch on A4."""
_MODELS = {"Det": "PP-OCRv6_det_small.onnx", "Rec": "PP-OCRv6_rec_small.onnx"}
# The model's confidence in a line, and its mean over a page.
_LEGIBLE_LINE, _LEGIBLE_PAGE, _UPRIGHT_PAGE = 0.6, 0.8, 0.93
_TYPE_IN_A_BOX = 0.88
"""The size of the type, as a share of the height of the box found around it."""
_MARGIN_IN_A_BOX = 0.25
"""At each end, likewise. Left in place, two margins would close a narrow gutter."""
_ENGINE = threading.Lock()


class _Box(NamedTuple):
    corners: Any
    """Clockwise from the top left."""
    text: str
    confidence: float

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


def check_page_count(count: int) -> None:
    if count > sizes.OCR_PAGES:
        raise UnreadableError(
            f"has more than {sizes.OCR_PAGES:,} scanned pages. Split it, or give a part of it."
        )


def recognise(picture: Any, page: int, top: float, bottom: float) -> list[Line]:
    """The lines of a Pillow image, which fills its page. Empty if they cannot be made out."""
    upright, boxes = _turned_upright(picture)
    if _confidence(boxes) < _LEGIBLE_PAGE:
        return []
    parted = (part for box in boxes for part in _parted(box, boxes, upright))
    legible = [box for box in parted if box.confidence >= _LEGIBLE_LINE]
    lines = list(_lines(legible, page, top, (bottom - top) / upright.height))
    return [line for level in by_baseline(_aligned(lines)) for line in level]


def in_even_type(pages: list[list[Line]], printed_size: float | None) -> list[list[Line]]:
    """Boxes around one size of type differ in height, which would part a paragraph's lines."""
    lines = [line for page in pages for line in page]
    if not lines:
        return pages
    usual = median(line.size for line in [line for line in lines if line.wide] or lines)
    even = printed_size if printed_size and 0.75 < printed_size / usual < 1.33 else usual
    return [
        [replace(line, size=even) if 0.65 < line.size / usual < 1.3 else line for line in page]
        for page in pages
    ]


def _turned_upright(picture: Any) -> tuple[Any, list[_Box]]:
    """Pages are fed to a scanner sideways, or upside down."""
    boxes = _boxes(picture)
    sideways = sum(box.height for box in boxes) > sum(box.width for box in boxes)
    tried = [] if sideways else [(picture, boxes)]
    for degrees in (90, 270) if sideways else (180,) if boxes else ():
        if tried and _confidence(tried[-1][1]) >= _UPRIGHT_PAGE:
            break
        turned = picture.rotate(degrees, expand=True)
        tried.append((turned, _boxes(turned)))
    return max(tried, key=lambda each: _confidence(each[1]))


def _confidence(boxes: list[_Box]) -> float:
    length = sum(box.width for box in boxes)
    return sum(box.width * box.confidence for box in boxes) / length if length else 0


def _boxes(picture: Any) -> list[_Box]:
    if min(picture.size) < 8 or max(picture.size) > 50 * min(picture.size):
        return []  # A sliver holds no text, and the library would enlarge it without bound.
    with _ENGINE:
        found = _engine()(picture, use_det=True)
    if getattr(found, "txts", None) is None or getattr(found, "boxes", None) is None:
        return []
    return [_Box(*each) for each in zip(found.boxes, found.txts, found.scores, strict=True)]


def _parted(box: _Box, boxes: list[_Box], picture: Any) -> list[_Box]:
    """Across a narrow gutter, two lines may be found as one. Each is then read by itself."""
    reach, (left, top), (right, _) = box.height, box.corners[0], box.corners[1]
    starts = [
        other.corners[0][0]
        for other in boxes
        if other.width > 8 * other.height
        and left + 8 * reach < other.corners[0][0] < right - 2 * reach
        and abs(other.corners[0][1] - top) < 12 * reach
    ]
    if len(starts) < 3:
        return [box]
    from PIL.Image import Resampling, Transform

    quad = box.corners[[0, 3, 2, 1]].ravel().tolist()
    size = round(box.width), round(box.height)
    strip = picture.transform(size, Transform.QUAD, quad, Resampling.BICUBIC)
    ink = np.ptp(np.asarray(strip)[size[1] // 4 : -size[1] // 4], axis=0)
    half = max(round(reach / 4), 1)
    start = round(min(starts, key=lambda at: abs(at - median(starts))) - left)
    near = range(max(start - 3 * half, half), min(start + 2 * half, size[0] - half))
    blank = [at for at in near if ink[at - half : at + half].max() < 0.3 * ink.max()]
    if not blank:
        return [box]
    cut, parts = blank[len(blank) // 2], []
    along = (box.corners[1] - box.corners[0]) / box.width
    for first, last in ((0, cut), (cut, size[0])):
        with _ENGINE:
            read = _engine()(strip.crop((first, 0, last, size[1])), use_det=False)
        corners = box.corners[[0, 0, 3, 3]] + np.outer([first, last, last, first], along)
        parts += [_Box(corners, read.txts[0], read.scores[0])] if read.txts else []
    return parts


def _lines(boxes: list[_Box], page: int, top: float, scale: float) -> Iterator[Line]:
    """Turned back by the page's skew, so that each line has one baseline."""
    edges = [box.corners[1] - box.corners[0] for box in boxes if box.width > 5 * box.height]
    skew = median(math.atan2(y, x) for x, y in edges) if edges else 0.0
    turn = [[math.cos(skew), -math.sin(skew)], [math.sin(skew), math.cos(skew)]]
    for box in boxes:
        across, down = (box.corners @ turn * scale).T
        size = max(_TYPE_IN_A_BOX * box.height * scale, 0.1)
        inset = min(_MARGIN_IN_A_BOX * box.height, box.width / 4) * scale
        if text := normalise(box.text):
            yield Line(
                text=text,
                page=page,
                left=float(across.min()) + inset,
                right=float(across.max()) - inset,
                baseline=top + float(down.mean()) + 0.3 * size,
                size=size,
                bold=False,
                italic=False,
            )


def _aligned(lines: list[Line]) -> list[Line]:
    """A box may overshoot its text, and one line that did would bridge two columns."""
    wide = [line for line in lines if line.wide]
    lefts, rights = [line.left for line in wide], [line.right for line in wide]

    def snapped(edge: float, edges: list[float], size: float) -> float:
        near = [other for other in edges if abs(other - edge) < 0.5 * size]
        return median(near) if len(near) > 2 else edge

    return [
        replace(x, left=snapped(x.left, lefts, x.size), right=snapped(x.right, rights, x.size))
        for x in lines
    ]


@cache
def _engine() -> Any:
    again = "Install the OCR extra again."
    try:
        import rapidocr
    except ImportError as error:
        raise UnreadableError(f"needs OCR, which does not load ({error}). {again}") from error
    # Told where its models are, the library never looks for them on the network.
    folder = Path(rapidocr.__file__).parent / "models"
    models = {f"{step}.model_path": str(folder / name) for step, name in _MODELS.items()}
    if not all(Path(model).is_file() for model in models.values()):
        raise UnreadableError(f"needs OCR, whose models are missing. {again}")
    return rapidocr.RapidOCR(
        params={
            **models,
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.text_score": 0.0,
            "Global.max_side_len": LONGEST_SIDE,
            "Det.limit_type": "max",
            "Rec.rec_batch_num": 1,
            "EngineConfig.onnxruntime.intra_op_num_threads": min(4, os.cpu_count() or 1),
        }
    )
