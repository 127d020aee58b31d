"""What the scripted server says as the analyst."""


def answer(data, language):
    return None
