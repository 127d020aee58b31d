import shutil

import pytest

from folkmoot.store.usage import Usage
from tests.study.cases import CHINESE, ENGLISH, document, publish, scenario
from tests.study.drafts import apology_and_denial, with_arms

HOSTILE = (
    "<script>alert(1)</script><img src=x onerror=alert(2)> [link](x) ![p](y) **b** _i_ `c` "
    "a|b ~~s~~ &lt; {n} {{ 7*7 }} \\ $x$ =SUM(A1)"
)


@pytest.fixture(scope="session")
def english(tmp_path_factory):
    folder = tmp_path_factory.mktemp("english")
    usage = Usage(calls=9, failed_calls=2)
    return folder, publish(folder, scenario(), [document(unread_pages=(5, 7))], usage=usage)


@pytest.fixture(scope="session")
def chinese(tmp_path_factory):
    folder = tmp_path_factory.mktemp("chinese")
    return folder, publish(folder, scenario(CHINESE, "zh"), [document(CHINESE, "zh", "公告.pdf")])


@pytest.fixture(scope="session")
def compared(tmp_path_factory):
    """An apology against a denial, by language."""
    studies = {}
    for language, words in (("en", ENGLISH), ("zh", CHINESE)):
        folder = tmp_path_factory.mktemp(f"compared-{language}")
        case = with_arms(*apology_and_denial(language), language=language)
        studies[language] = folder, publish(folder, case, [document(words, language)])
    return studies


@pytest.fixture(scope="session")
def hostile(tmp_path_factory):
    def spoil(value):
        return f"# {value} {HOSTILE}\n\n- x" if isinstance(value, str) else list(map(spoil, value))

    words = {key: spoil(value) for key, value in ENGLISH.items()} | {"spans": [HOSTILE] * 2}
    folder = tmp_path_factory.mktemp("hostile")
    sources = [document(words, name=HOSTILE, unread_pages=(9,))]
    return folder, publish(folder, scenario(words), sources, model=f"openai:{HOSTILE}")


@pytest.fixture
def copy(english, tmp_path):
    """The English study, moved somewhere else and free to be spoilt."""
    return shutil.copytree(english[0], tmp_path / "搬走 的 study")
