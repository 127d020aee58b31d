"""What the scripted server says as the performer."""


def answer(data, language):
    return None
