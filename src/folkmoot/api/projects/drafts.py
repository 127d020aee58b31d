"""The documents that read as policy drafts, which get objections by clause only as variants."""

from pydantic import BaseModel

from folkmoot.api.projects.memo import Memo, stamp
from folkmoot.api.projects.project import StudyProject
from folkmoot.casting.statements.impositions import is_policy_draft, makes_rules
from folkmoot.store.evidence import EvidenceStore
from folkmoot.study.folder import EVIDENCE, SCENARIO
from folkmoot.worlds.platforms.scenario_file import load_scenario


class PolicyDraft(BaseModel, frozen=True):
    document: str
    text: str


_DRAFTS = Memo[list[PolicyDraft]](20)


def policy_drafts(project: StudyProject) -> list[PolicyDraft]:
    project.need_cast()
    evidence = project.study / EVIDENCE

    def found() -> list[PolicyDraft]:
        if not makes_rules(load_scenario(project.study / SCENARIO)):
            return []
        with EvidenceStore(evidence) as store:
            drafts = filter(is_policy_draft, store.documents())
        return [PolicyDraft(document=each.name, text=each.text.strip()) for each in drafts]

    return _DRAFTS.get(evidence, stamp(evidence), found)
