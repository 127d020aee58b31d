"""What the model should do with a scenario."""

import numpy as np
import pytest

from folkmoot.crowd.follows.measures import edges_of
from folkmoot.worlds.platforms.outcome import MOVES
from folkmoot.worlds.platforms.priors import ASSUMED
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.staging import stage
from tests.platforms.scenarios import edited, extended, gains, replaced, rows, runs, town

CONCERNS = [concern.id for concern in town().concerns]


def with_statement(scenario, appeal, author="council", stance=1):
    narrative = {"id": "statement", "name": "Statement", "text": "We were wrong.", "familiar": 0}
    narrative |= {"stance": stance, "appeal": dict.fromkeys(CONCERNS, appeal), "doubt": 0}
    return extended(
        scenario, narratives=narrative, posts={"author": author, "narrative": "statement"}
    )


def test_opinion_moves_by_segment_and_the_undecided_make_up_their_minds():
    outcomes = runs(town(2000, 72), 8)
    net = np.mean([o.support - o.opposition for o in outcomes], axis=0)
    traders, families, commuters, young, _ = net[-1] - net[0]
    assert min(families, young) > 0.04
    assert max(traders, commuters) < -0.04
    for outcome in outcomes:
        undecided = (1 - outcome.support - outcome.opposition) @ outcome.segment_sizes
        assert 0.1 * undecided[0] < undecided[-1] < 0.8 * undecided[0]
        assert 0.5 < outcome.metrics["reach"] < 0.97
        assert np.ptp(outcome.narrative_reach) > 0.1


def test_a_long_run_reaches_neither_consensus_nor_the_extremes():
    outcome = run_once(town(300, 1500), 0)
    assert min(outcome.metrics["support"], outcome.metrics["opposition"]) > 0.15
    assert 0.35 < outcome.metrics["polarisation"] < 0.7
    assert outcome.support[-1] == pytest.approx(outcome.support[-300], abs=0.03)


def test_an_appealing_statement_wins_support_and_an_offensive_one_backfires():
    heard = edited(town(), "principals", 0, following=0.6)
    assert gains(heard, with_statement(heard, 0.7), "support").min() > 0.05
    assert gains(heard, with_statement(heard, -0.7), "opposition").mean() > 0.01
    assert gains(heard, with_statement(heard, 0.7, stance=-1), "opposition").min() > 0.05


def test_an_appealing_statement_travels_further():
    weak, strong = (with_statement(town(), appeal) for appeal in (0.05, 0.7))
    assert gains(weak, strong, lambda outcome: outcome.narrative_reach[-1]).min() > 0.1


def test_fifty_followers_bring_more_exposure_than_none():
    def posted_to(followers):
        newcomer = {"id": "newcomer", "name": "Newcomer", "following": followers / 1500}
        return with_statement(extended(town(), principals=newcomer), 0.2, "newcomer")

    def views(outcome):
        return outcome.principal_views[-1]

    more = gains(posted_to(0), posted_to(50), views, 8)
    assert more.mean() > 10
    assert (more > 0).sum() >= 7


def test_people_follow_those_they_agree_with():
    accounts = stage(town(5000), 0).world.accounts
    opinions = accounts.people["opinion"][:5000]
    followers, followed = edges_of(accounts.follows[:5000])
    assert np.corrcoef(opinions[followers], opinions[followed])[0, 1] > 0.3
    council, guild = accounts.fan_of[:5000, :2].T
    assert council.mean() == pytest.approx(town().principals[0].following, abs=0.015)
    assert opinions[guild].mean() < opinions.mean() < opinions[council].mean()


def test_news_reaches_its_share_at_its_round():
    quiet = edited(town(4000, activity=0), "events", 0, round=5, reach=0.3)
    outcome = run_once(quiet, 0, log=True)
    assert outcome.reach[5] == 0
    assert outcome.reach[6] == pytest.approx(0.3, abs=0.03)
    (news,) = np.flatnonzero(outcome.log.actor == -1)
    assert outcome.log.lines[outcome.log.line[news]] == quiet.events[0].text


def test_a_narrative_that_nobody_knows_or_posts_never_appears():
    secret = {"id": "secret", "name": "Secret", "text": "Secret", "stance": 1, "familiar": 0}
    outcome = run_once(extended(town(), narratives=secret), 0)
    assert outcome.narrative_reach[-1] == 0
    assert outcome.metrics == run_once(town(), 0).metrics


def test_with_no_principals_posts_or_news_the_crowd_raises_the_matter_itself():
    for outcome in runs(replaced(town(), principals=[], posts=[], events=[]), 3):
        assert 0.2 < outcome.metrics["reach"] < 0.97
        assert not np.array_equal(outcome.support[0], outcome.support[-1])


def test_the_crowd_and_the_principals_answer_each_other_in_their_own_words():
    scenario = town(rounds=72)
    log = run_once(scenario, 0, log=True).log
    authors = dict(zip(log.item.tolist(), log.actor.tolist(), strict=True))
    answers = {
        (actor >= 1500, authors[target] >= 1500)
        for _, actor, _, move, _, target, _ in rows(log)
        if move in ("reply", "quote")
    }
    assert answers == {(False, False), (False, True), (True, False), (True, True)}
    pask = {log.lines[line] for line in log.line[(log.actor == 1503) & (log.line >= 0)]}
    assert pask == {scenario.principals[3].playbook[1].line, scenario.narratives[4].text}


@pytest.mark.parametrize(("priors", "lead"), [(ASSUMED, 2), (None, 1.5)])
def test_a_hostile_crowd_stirs_a_principal_to_defend_and_a_friendly_one_to_rally(priors, lead):
    playbook = [
        {"move": "post", "narrative": "free-shuttle", "serves": {"defend": 1}},
        {"move": "post", "narrative": "night-market", "serves": {"rally": 1}},
    ]
    council = {"id": "council", "name": "Council", "stance": 1, "playbook": playbook}
    council["drives"] = {"defend": 0.1, "rally": 0.1}

    def defences_and_rallies(leaning):
        segments = [s | {"leaning": leaning} for s in town().model_dump()["segments"]]
        scenario = replaced(
            town(), segments=segments, principals=[council], posts=[], priors=priors
        )
        return sum(outcome.principal_posts[0, [2, 1]] for outcome in runs(scenario))

    defences, rallies = defences_and_rallies(-0.8)
    assert defences > lead * rallies
    # Even in a friendly crowd, some of the replies that they read are hostile.
    defences, rallies = defences_and_rallies(0.8)
    assert rallies > 1.5 * defences


def test_threads_nest_and_forum_communities_keep_mostly_to_themselves():
    log = run_once(town(3000, 72), 0, log=True).log
    replies = (log.move == MOVES.index("reply")) & (log.platform == 1)
    assert np.isin(log.target[replies], log.item[replies]).sum() > 10
    home = dict(zip(log.item.tolist(), log.segment.tolist(), strict=True))
    votes = (log.move == MOVES.index("like")) & (log.platform == 1)
    pairs = [(s, home[t]) for s, t in zip(log.segment[votes], log.target[votes], strict=True)]
    assert np.mean([voter == author for voter, author in pairs if author >= 0]) > 0.35
