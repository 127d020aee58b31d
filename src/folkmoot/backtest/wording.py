"""A backtest's words. They are stored in both languages, so one result serves either."""

from pydantic import BaseModel, ConfigDict

from folkmoot.core.language import Language
from folkmoot.core.phrases import load_phrases


class Wording(BaseModel):
    model_config = ConfigDict(frozen=True)

    en: str
    zh: str

    def text(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


def say(key: str, /, **slots: object) -> Wording:
    """The template `key` of `phrases/`, filled in both languages."""

    def filled(language: Language) -> str:
        given = {n: s.text(language) if isinstance(s, Wording) else s for n, s in slots.items()}
        return load_phrases(__package__, language)[key].format(**given)

    return Wording(en=filled("en"), zh=filled("zh"))
