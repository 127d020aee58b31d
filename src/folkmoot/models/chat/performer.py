"""The performer's tasks, by a chat model."""

from folkmoot.models.chat.asking import Asker


class ChatPerformer:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker
