"""Whether OCR is installed, told without loading it."""

from importlib.util import find_spec

INSTALL_OCR = 'Install the OCR extra: in the clone, run pip install ".[ocr]".'


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None
