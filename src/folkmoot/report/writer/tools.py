"""The analyst's tools. Each gives findings: claims that code wrote, with their citations."""

from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest

from folkmoot.core.errors import InputError, ModelError
from folkmoot.core.roles.analyst import ToolCall
from folkmoot.core.tasks import Backend
from folkmoot.inquiry.counts import GROUPINGS, Filter, count
from folkmoot.inquiry.interviews.conversation import interview
from folkmoot.report.asking.findings import group_shares, shares, top_posts
from folkmoot.report.asking.question import read_question
from folkmoot.report.asking.retrieval import FOLLOWING_ON, Retriever
from folkmoot.report.asking.rules import answer_by_rules
from folkmoot.report.dossier import Dossier
from folkmoot.report.record import Claim
from folkmoot.worlds.platforms.arms import BASELINE

_MOST_GROUPS = 6


def in_turn(lists: Iterable[Sequence[Claim]]) -> list[Claim]:
    """The first of each list, then the second of each: whatever is cut off is the least."""
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*lists)))))


class Tools:
    def __init__(self, dossier: Dossier, backend: Backend) -> None:
        self._dossier, self._backend = dossier, backend
        self._retriever = Retriever(dossier, backend)

    def use(self, call: ToolCall) -> list[Claim]:
        """Raises `InputError` for a call that cannot be made, in words meant for the model."""
        if call.tool in ("insight", "search", "interview") and not call.queries:
            raise InputError(f"{call.tool} needs queries.")
        arm = call.arm or BASELINE
        if arm not in self._dossier.study.arms:
            raise InputError(f"The arms are {', '.join(self._dossier.study.arms)}.")
        match call.tool:
            case "insight":
                found = in_turn(map(self._insight, call.queries))
            case "panorama":
                found = self._panorama(arm)
            case "search":
                found = in_turn(self._search(query, arm) for query in call.queries)
            case "interview":
                found = self._interview(call.who, call.queries[0], arm)
            case "count":
                found = self._count(call, arm)
        return [claim for claim in found if claim.cites]

    def _insight(self, question: str) -> list[Claim]:
        ruled = self._whole(answer_by_rules(self._dossier, read_question(self._dossier, question)))
        passages = self._retriever.in_evidence(question, 2)
        return [*ruled[:3], *passages, *ruled[3:], *self._retriever.in_report(question, 2)]

    def _whole(self, claims: Sequence[Claim]) -> list[Claim]:
        """A finding must stand alone, so "It leads B" joins the claim before it."""
        joined: list[Claim] = []
        for claim in claims:
            if joined and claim.topic in FOLLOWING_ON:
                first = joined.pop()
                parts = self._dossier.draft.phrases.join([first.parts, claim.parts], "space")
                claim = Claim(parts=parts, cites=(*first.cites, *claim.cites), topic=first.topic)
            joined.append(claim)
        return joined

    def _panorama(self, arm: str) -> list[Claim]:
        dossier = self._dossier
        groups = [group_shares(dossier, each, arm) for each in dossier.study.scenario.segments]
        spread = dossier.about("narratives.widest", "narratives.talk") if arm == BASELINE else []
        return in_turn([[shares(dossier, arm), *spread], groups, top_posts(dossier, arm, 3)])

    def _search(self, query: str, arm: str) -> list[Claim]:
        dossier = self._dossier
        simulated = dossier.narrator(dossier.overlay(arm)).search(query, 2)
        return in_turn(
            [
                self._retriever.in_evidence(query, 4),
                self._retriever.in_report(query, 2),
                [dossier.stated(statement) for statement in simulated],
            ]
        )

    def _interview(self, who: str, question: str, arm: str) -> list[Claim]:
        dossier = self._dossier
        if not dossier.writable:
            raise InputError("No interview can be kept in a read-only study.")
        try:
            heard = interview(
                dossier.folder, dossier.study, who, question, self._backend, arm=arm, aside=True
            )
        except ModelError as error:
            # A chapter can do without it. A server that is down fails the next call too.
            raise InputError("The interview gave no usable answer.") from error
        words = dossier.uttered(heard.answer, str(heard.id))
        named = dossier.draft.arm(arm)
        return [dossier.draft.state("found.interview", name=heard.name, arm=named, words=words)]

    def _count(self, call: ToolCall, arm: str) -> list[Claim]:
        overlay = self._dossier.overlay(arm)
        by = [each for each in GROUPINGS if each == call.by]
        if call.by and not by:
            raise InputError(f"by is one of {', '.join(GROUPINGS)}.")
        wanted = Filter(move=call.move or None, who=call.who or None, to=call.to or None)
        counts = [*count(overlay, wanted), *(count(overlay, wanted, *by) if by else ())]
        return [self._dossier.counted(each) for each in counts[: 1 + _MOST_GROUPS]]
