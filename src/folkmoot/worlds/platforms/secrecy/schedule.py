"""Embargoes, leaks and promises, as the ordinary narratives, posts and news that a run plays."""

import math
from typing import Literal

from folkmoot.core.phrases import load_phrases
from folkmoot.worlds.platforms.minds.standard import Setting
from folkmoot.worlds.platforms.references import PROMISES_OWN
from folkmoot.worlds.platforms.scenario import (
    Arm,
    Event,
    Narrative,
    Post,
    Promise,
    Scenario,
    Secret,
    Told,
)

Stage = Literal["made", "kept", "broken"]

APPEALS: dict[Stage, float] = {"made": 0.5, "kept": 1.0, "broken": 1.5}
"""Times a promise's stake. Words count for less than deeds, and betrayal for more (assumed)."""


def promise_narrative(promise: Promise, stage: Stage) -> str:
    return f"{PROMISES_OWN}{stage}-{promise.id}"


def with_leaks(scenario: Scenario, arm: Arm) -> Scenario:
    """The scenario with the arm's leaks and promises as its own."""
    if not (arm.leaks or arm.promises):
        return scenario
    posts, events = list(scenario.posts), list(scenario.events)
    secrets = {secret.narrative: secret for secret in scenario.secrets}
    for leak in arm.leaks:
        secret = secrets[leak.secret]
        if leak.to:
            told = (*secret.told, Told(round=leak.round, by=leak.by, to=leak.to))
            secrets[leak.secret] = secret.model_copy(update={"told": told})
            continue
        if leak.by:
            posts.append(Post(author=leak.by, narrative=leak.secret, round=leak.round))
        events.append(_news(scenario, secret, leak.round))
    promises = {promise.id: promise for promise in (*scenario.promises, *arm.promises)}
    return scenario.model_copy(
        update={
            "posts": tuple(posts),
            "events": tuple(events),
            "secrets": tuple(secrets.values()),
            "promises": tuple(promises.values()),
        }
    )


def scheduled(scenario: Scenario) -> Scenario:
    """Done twice, it adds nothing. Both ends of a promise are listed, and a run drops one."""
    if not (scenario.secrets or scenario.promises):
        return scenario
    narratives, posts = list(scenario.narratives), list(scenario.posts)
    events = list(scenario.events)
    for secret in scenario.secrets:
        # News breaks once, so that to publish early is not to be in the news twice.
        broken = [each.round for each in events if each.narrative == secret.narrative]
        if secret.embargo is not None and all(round > secret.embargo for round in broken):
            events.append(_news(scenario, secret, secret.embargo))
    known = {each.id for each in narratives}
    for promise in scenario.promises:
        made, *ends = (_narrative(scenario, promise, stage) for stage in APPEALS)
        if made.id in known:
            continue
        narratives += [made, *ends]
        posts.append(Post(author=promise.by, narrative=made.id, round=promise.round))
        events += [
            Event(round=promise.due, text=end.text, narrative=end.id, reach=promise.reach)
            for end in ends
        ]
    tables = {"narratives": tuple(narratives), "posts": tuple(posts), "events": tuple(events)}
    return scenario.model_copy(update=tables)


def _news(scenario: Scenario, secret: Secret, round: int) -> Event:
    text = next(each.text for each in scenario.narratives if each.id == secret.narrative)
    return Event(round=round, text=text, narrative=secret.narrative, reach=secret.reach)


def _narrative(scenario: Scenario, promise: Promise, stage: Stage) -> Narrative:
    setting = Setting.of(scenario)
    say = load_phrases("folkmoot.worlds.platforms", setting.language, setting.traditional)
    giver = next(each for each in scenario.principals if each.id == promise.by)
    slots = {"name": giver.name, "text": promise.text}
    concerns = promise.concerns or [each.id for each in scenario.concerns]
    return Narrative(
        id=promise_narrative(promise, stage),
        name=say[f"promise.{stage}-name"].format(**slots),
        text=say[f"promise.{stage}"].format(**slots),
        stance=math.copysign(1, giver.stance) * (-1 if stage == "broken" else 1),
        appeal=dict.fromkeys(concerns, min(1.0, promise.stake * APPEALS[stage])),
        familiar=0,
    )
