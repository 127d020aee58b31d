"""Answer the kinds of question that a study is made for, from its estimates and its report."""

from collections.abc import Callable

from folkmoot.report.asking import about_arms, about_opinion, about_people, about_secrets
from folkmoot.report.asking.question import Question
from folkmoot.report.dossier import Dossier
from folkmoot.report.record import Claim

# The most particular first. A rule gives nothing unless the question is of its kind.
_RULES: tuple[Callable[[Dossier, Question], list[Claim]], ...] = (
    about_secrets.promises,
    about_secrets.secrets,
    about_opinion.accuracy,
    about_opinion.method,
    about_opinion.posters,
    about_arms.hinges,
    about_opinion.limits,
    about_people.posts,
    about_people.counts,
    about_arms.objections,
    about_arms.by_group,
    about_opinion.groups,
    about_arms.ranking,
    about_opinion.risks,
    about_people.identity,
    about_people.said,
    about_opinion.one_group,
    about_people.sides,
    about_opinion.arguments,
    about_arms.wording,
    about_opinion.outcome,
    about_arms.any_arm,
)


def answer_by_rules(dossier: Dossier, question: Question) -> list[Claim]:
    return next(filter(None, (rule(dossier, question) for rule in _RULES)), [])
