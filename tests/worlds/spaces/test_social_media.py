"""The social media space: its tools, its feeds, and the platforms' crowd in it."""

from statistics import fmean

import pytest

import folkmoot
from folkmoot.backtest.spread.reading import read_cascades
from folkmoot.modules import ToolError
from folkmoot.worlds.builtin.spaces.known_results import SHAPES
from folkmoot.worlds.builtin.spaces.media.crowd import two_camps
from folkmoot.worlds.builtin.spaces.media.space import SocialMediaSpace
from folkmoot.worlds.modules.environment import START
from folkmoot.worlds.platforms.cascades import Cascades
from folkmoot.worlds.platforms.run import run_once
from folkmoot.worlds.platforms.scenario import Clock, Settings, Size
from tests.needs import outside_data
from tests.worlds.games.known_table import PAGE, tables
from tests.worlds.spaces.visits import ByHand, lived

PAIRS = [(number, f"Person {number}") for number in range(1, 5)]
POSTS = {
    1: {"author_id": 2, "content": "Liked", "likes_count": 9, "created_at": "2023-12-31T20:00Z"},
    2: {"author_id": 3, "content": "Followed", "created_at": "2023-12-31T21:00"},
    3: {"author_id": 4, "content": "Newest", "created_at": "2023-12-31T23:00"},
}


def space(**parameters):
    return ByHand(SocialMediaSpace(**{"agent_id_name_pairs": PAIRS} | parameters))


def feed(algorithm="twitter_ranking", limit=3, **parameters):
    shown = space(posts=POSTS, follows={1: [3]}, **parameters).refresh_feed(1, algorithm, limit)
    return [post["content"] for post in shown["posts"]]


def wait(site, steps):
    for _ in range(steps):
        site.step(3600, START)
    return site.game.metrics()


def test_the_tools_leave_their_marks_on_a_post():
    site = space()
    number = site.create_post(1, "步行街好", ["城市"])["post_id"]
    site.like_post(2, number)
    site.like_post(3, number)
    assert site.unlike_post(2, number)["total_likes"] == 1
    site.comment_on_post(2, number, "Agreed")
    assert site.repost(4, number)["content"] == "步行街好"
    seen = site.view_post(3, number)
    assert [seen[f"{each}_count"] for each in ("likes", "comments", "reposts", "view")] == [1] * 4
    assert seen["comments"][0]["content"] == "Agreed"


def test_a_following_feed_holds_only_those_followed():
    site = space(posts=POSTS, feed_source="following")
    site.follow_user(1, 4)
    assert [post["content"] for post in site.observe_user(1)["recent_feed"]] == ["Newest"]
    assert site.observe_user(4)["followers_count"] == 1
    site.unfollow_user(1, 4)
    assert site.refresh_feed(1)["posts"] == []


def test_search_reads_words_and_tags_in_any_case():
    site = space()
    for content, tags in (
        ("Tram, tram!", []),
        ("A tram", ["City"]),
        ("Buses", ["tram"]),
        ("No", []),
    ):
        site.create_post(1, content, tags)
    site.like_post(2, 2)

    def hits(*arguments):
        return [post["post_id"] for post in site.search_posts("TRAM", *arguments)["posts"]]

    assert (hits(), hits(["city"])) == ([3, 2, 1], [2])
    assert (hits(None, 1, "relevance"), hits(None, 1, "popularity")) == ([1], [2])


def test_each_algorithm_and_weight_puts_its_own_post_first():
    assert feed("chronological") == ["Newest", "Followed", "Liked"]
    assert (feed("reddit_hot")[0], feed()[0]) == ("Liked", "Followed")
    assert feed("reddit_hot", settings={"popularity_weight": 0})[0] == "Newest"
    assert feed(settings={"relevance_weight": 0})[0] == "Liked"
    assert feed(settings={"relevance_weight": 0, "recency_weight": 1})[0] == "Newest"
    assert feed(settings={"viral_threshold": 9, "relevance_weight": 0.25})[0] == "Liked"
    camps = {1: {"camp_score": 1}, 3: {"camp_score": 0}, 4: {"camp_score": 1}}
    assert feed(persons=camps)[0] == "Newest"
    assert feed(persons=camps, settings={"echo_chamber": 0})[0] == "Followed"
    assert len({tuple(feed("random", random_seed=seed)) for seed in range(20)}) > 3


@pytest.mark.parametrize(
    ("parameters", "shown"),
    [
        ({"within_community_ratio": 1}, ["Followed"]),
        ({"within_community_ratio": 0}, ["Newest", "Liked"]),
        ({"within_community_ratio": 0.5}, ["Newest", "Followed"]),
        ({"persons": {2: {"following": [1]}}}, ["Followed", "Liked"]),
        ({"persons": {2: {"following": [1]}}, "community_detection": "parity"}, ["Followed"]),
        ({"persons": {n: {"camp_score": n % 3 / 2} for n in range(1, 5)}}, ["Newest", "Liked"]),
    ],
)
def test_a_feed_mixes_communities(parameters, shown):
    mixed = {"polarization_mode": "follow_community", "within_community_ratio": 1} | parameters
    assert feed("chronological", 2, **mixed) == shown


def test_starting_data_comes_as_json_and_unread_fields_are_named():
    data = {
        "persons": {"7": {"id": 7, "username": "Noor", "mood": "calm"}},
        "posts": {"5": {"author_id": 7, "content": "First", "likes_count": 1}},
        "comments": {"5": [{"author_id": 1, "content": "Second"}]},
        "likes": {"2": [5]},
    }
    site = space(**data)
    seen = site.view_post(1, 5)
    assert (seen["author_name"], seen["likes_count"], seen["comments_count"]) == ("Noor", 1, 1)
    assert (site.unlike_post(2, 5)["total_likes"], site.create_post(1, "Next")["post_id"]) == (0, 6)
    assert any("mood" in note for note in lived(SocialMediaSpace, data, 1).notes)


@pytest.mark.parametrize(
    ("parameters", "said"),
    [
        ({"likes": {1: [8]}}, "likes names the post 8"),
        ({"persons": {1: {"id": 2}}}, "id 2 under the key 1"),
        ({"recommendation_model_path": "model.pkl"}, "no trained recommender"),
        ({"feed_source": "friends"}, "'global' or 'following'"),
    ],
)
def test_bad_parameters_are_named(parameters, said):
    with pytest.raises(ValueError, match=said):
        space(**parameters)


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("like_post", (1, 9), "No post has the id 9"),
        ("like_post", (2, 1), "already likes"),
        ("unlike_post", (1, 1), "does not like"),
        ("follow_user", (1, 1), "themselves"),
        ("follow_user", (1, 999), "No user has the id 999"),
        ("create_post", (1, ""), "Give some text"),
        ("create_post", (10, "I am one of the crowd"), "outside the crowd"),
        ("refresh_feed", (1, "best"), "Use one of: chronological"),
        ("refresh_feed", (1, "random", 0), "1 or more"),
    ],
)
def test_a_bad_call_is_refused(tool, arguments, said):
    with pytest.raises(ToolError, match=said):
        getattr(space(posts=POSTS, likes={2: [1]}, num_users=50), tool)(*arguments)


def test_left_alone_the_crowd_is_a_run_of_the_platforms():
    site = ByHand(SocialMediaSpace(num_users=500))
    metrics = wait(site, 24)
    size = Size(crowd=500, rounds=24, seed=site.game._seed)
    outcome = run_once(two_camps(size, Clock(start_hour=0), Settings(), []), 0)
    for name in ("support", "opposition", "polarisation"):
        assert metrics[name] == pytest.approx(outcome.metrics[name])
    written = metrics["posts"] + metrics["reposts"] + metrics["comments"]
    assert written == outcome.narrative_carriers.sum() > 0


def test_the_crowd_answers_an_account_and_is_moved_by_its_stance():
    voices = [(number, "A voice") for number in range(1, 41)]

    def campaign(stance, seed):
        site = space(agent_id_name_pairs=voices, num_users=2000, random_seed=seed)
        for _ in range(24):
            last = [site.create_post(author, "Hear me", [], stance) for author, _ in voices]
            metrics = wait(site, 1)
        answered = [site.view_post(1, post["post_id"]) for post in last]
        assert sum(post["likes_count"] for post in answered) > 0
        assert metrics["crowd_readings"] > 0
        return metrics["support"] - metrics["opposition"]

    sides = ("for", "neutral", "against")
    more, usual, less = (fmean(campaign(side, seed) for seed in range(3)) for side in sides)
    assert more - 0.02 > usual > less + 0.02


@pytest.mark.parametrize(
    "change",
    [
        {"num_users": 600},
        {"random_seed": 1},
        {"minutes_per_round": 20},
        *({"settings": {name: 1}} for name in Settings.model_fields),
    ],
    ids=str,
)
def test_a_parameter_changes_what_the_crowd_does(change):
    assert wait(space(**{"num_users": 500} | change), 24) != wait(space(num_users=500), 24)


def test_the_crowd_speaks_the_accounts_language():
    site = space(agent_id_name_pairs=[(1, "林小雨")], num_users=500)
    wait(site, 24)
    post = site.refresh_feed(1)["posts"][0]
    assert (post["author_name"][:2], post["content"][0]) == ("用户", "（")


@pytest.mark.parametrize(
    ("platform", "name"), [("microblog", "twitter_pheme"), ("forum", "reddit_ireland")]
)
def test_the_shapes_given_for_real_threads_are_theirs(platform, name):
    real = read_cascades(outside_data(f"cascades/{name}.jsonl"))
    trees = Cascades.of((each.times, each.parents) for each in real)
    for shape in SHAPES:
        assert round(shape.measure(trees), shape.decimals) == getattr(shape, platform), shape.claim


def test_the_known_results_page_is_not_stale():
    assert tables(folkmoot.reproduce(only="social_media")) in PAGE.read_text("utf-8")
