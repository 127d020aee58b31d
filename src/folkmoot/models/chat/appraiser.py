"""The appraiser's tasks, by a chat model."""

from folkmoot.models.chat.asking import Asker


class ChatAppraiser:
    def __init__(self, asker: Asker) -> None:
        self._asker = asker
