"""What the scripted server says as the respondent."""


def answer(data, language):
    return None
