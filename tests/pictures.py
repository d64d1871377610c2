from io import BytesIO

from PIL import Image


def picture_bytes(size=(40, 20), format="PNG", mode="RGB", colour="orange", **options):
    file = BytesIO()
    Image.new(mode, size, colour).save(file, format, **options)
    return file.getvalue()
