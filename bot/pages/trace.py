"""The page on which a host traces a star map from its picture."""

import warnings
from hashlib import sha256
from io import BytesIO

from PIL import Image

from bot.files import MAX_BYTES
from bot.game import Refusal
from bot.pages import embedded, render

MAX_PICTURE_BYTES = 20_000_000
_BROWSERS_SHOW = ("PNG", "JPEG", "MPO", "GIF", "WEBP", "BMP", "AVIF")  # MPO is the JPEG that many phones take
_TOO_BIG = "That file is over the limit of 20 MB. Use a smaller copy of the picture, or a screenshot of it."
_NO_PICTURE = (
    "That file is not a picture that I can show. Use a PNG, JPEG, WebP or GIF. "
    "If the map is in a PDF or another kind of file, take a screenshot of it."
)


def page(picture: bytes | None = None) -> str:
    """Without a picture, the page asks for one."""
    given = {
        "picture": None if picture is None else _address(picture),
        # A browser may give all local files one store, and work on one picture must not turn up on another.
        "shelf": f"trace-{sha256(picture or b'').hexdigest()}",
        "mostPictureBytes": MAX_PICTURE_BYTES,
        "mostMapBytes": MAX_BYTES,
        "tooBig": _TOO_BIG,
        "noPicture": _NO_PICTURE,
    }
    return render("trace.html", given=given)


def _address(picture: bytes) -> str:
    if len(picture) > MAX_PICTURE_BYTES:
        raise Refusal(_TOO_BIG)
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(picture)) as image:
            kind = image.format
            image.verify()
    except Image.DecompressionBombError:
        raise Refusal("That picture has too many pixels. Use a smaller copy, or a screenshot of it.") from None
    except Exception:  # each of Pillow's readers fails in its own way
        raise Refusal(_NO_PICTURE) from None
    if kind not in _BROWSERS_SHOW:
        raise Refusal(_NO_PICTURE)
    return embedded(kind.lower(), picture)
