from folkmoot.backtest.wording import Wording


def verbatim(text):
    return Wording(en=text, zh=text)
