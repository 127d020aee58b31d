"""What data stands behind the draws of the assumptions."""

from folkmoot.report.draft import Draft
from folkmoot.report.record import Claim


def priors(draft: Draft) -> list[Claim]:
    used = draft.runs.scenario.priors
    if used is None or not used.constants:
        return [draft.state("priors.assumed")]
    if not used.cascades:
        return [draft.state("priors.by-hand")]
    claims = [draft.state("priors.fitted", n=f"{used.cascades:,}", source=used.source)]
    if draft.scenario.priors is None:
        claims.append(draft.state("priors.usual"))
    return claims


def first_hours(draft: Draft) -> list[Claim]:
    observed = draft.scenario.observed
    if observed is None or (weighing := observed.weighing) is None:
        return []
    posts = sum(observed.posts)
    claims = [
        draft.state(
            "priors.observed",
            n=f"{posts:,}",
            minutes=f"{observed.minutes:,.0f}",
            source=observed.source or "scenario.toml",
            tried=str(weighing.tried),
            kept=str(len(set(weighing.kept))),
        ),
        draft.state("priors.audience", n=f"{observed.audience or draft.scenario.size.crowd:,}"),
    ]
    if not weighing.fewest <= posts <= weighing.most:
        span = {"fewest": f"{weighing.fewest:,.0f}", "most": f"{weighing.most:,.0f}"}
        claims.append(draft.state("priors.beyond", **span))
    return claims
