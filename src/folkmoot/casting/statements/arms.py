"""Fill in the appraisals that a scenario's arms lack, and renew those that are out of date."""

from folkmoot.casting.statements.news import appraise_news
from folkmoot.casting.statements.reading import read_sentences
from folkmoot.casting.statements.weighing import weigh
from folkmoot.core.errors import InputError
from folkmoot.core.graph import CLEAR_SIDE
from folkmoot.core.keys import content_key
from folkmoot.core.tasks import Backend
from folkmoot.worlds.platforms.scenario import Appraisal, Arm, News, Scenario


def needs_appraisal(scenario: Scenario) -> bool:
    return any(
        _statement_is_stale(arm, scenario) or any(_news_is_stale(n, scenario) for n in arm.news)
        for arm in scenario.arms
    )


def appraise_arms(scenario: Scenario, backend: Backend) -> Scenario:
    """Each text is judged alone, so no appraisal depends on an arm's name or on the other arms."""
    return scenario.model_copy(
        update={"arms": tuple(_appraised(arm, scenario, backend) for arm in scenario.arms)}
    )


def _appraised(arm: Arm, scenario: Scenario, backend: Backend) -> Arm:
    if _statement_is_stale(arm, scenario):
        _check_judgeable(arm, arm.text, scenario)
        side = _side(arm, scenario)
        appraisal = weigh(read_sentences(arm.text, scenario, backend, side), scenario, side)
        judged = appraisal.model_copy(update={"judged": _digest(arm.text, side, scenario)})
        arm = arm.model_copy(update={"appraisal": judged})
    news = tuple(_appraised_news(arm, own, scenario, backend) for own in arm.news)
    return arm.model_copy(update={"news": news})


def _appraised_news(arm: Arm, news: News, scenario: Scenario, backend: Backend) -> News:
    if not _news_is_stale(news, scenario):
        return news
    _check_judgeable(arm, news.text, scenario)
    appraisal = appraise_news(news.text, scenario, backend)
    judged = appraisal.model_copy(update={"judged": _digest(news.text, 0, scenario)})
    return news.model_copy(update={"appraisal": judged})


def _check_judgeable(arm: Arm, text: str, scenario: Scenario) -> None:
    if not any(map(str.isalpha, text)):
        raise InputError(f'The arm "{arm.name}" has a text with no words in it. Write it out.')
    if not scenario.concerns:
        raise InputError(
            f'The arm "{arm.name}" cannot be judged, since the scenario has no [[concerns]]. '
            "Add what its segments want and fear."
        )


def _side(arm: Arm, scenario: Scenario) -> int:
    opposes = any(p.id == arm.speaker and p.stance <= -CLEAR_SIDE for p in scenario.principals)
    return -1 if opposes else 1


def _statement_is_stale(arm: Arm, scenario: Scenario) -> bool:
    digest = _digest(arm.text, _side(arm, scenario), scenario)
    return bool(arm.text) and _is_stale(arm.appraisal, digest)


def _news_is_stale(news: News, scenario: Scenario) -> bool:
    return _is_stale(news.appraisal, _digest(news.text, 0, scenario))


def _is_stale(appraisal: Appraisal | None, digest: str) -> bool:
    return appraisal is None or appraisal.judged not in ("", digest)


def _digest(text: str, side: int, scenario: Scenario) -> str:
    concerns = sorted((c.id, c.name, c.want, c.fear) for c in scenario.concerns)
    return content_key(text, side, scenario.proposal, scenario.language, concerns)[:12]
