"""What the scripted server says as the appraiser."""


def answer(data, language):
    return None
