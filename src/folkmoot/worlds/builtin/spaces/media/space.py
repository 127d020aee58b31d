"""The social media space: its parameters, its step and its tools."""

import math
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, validate_call

from folkmoot.core.inequality import gini
from folkmoot.worlds.builtin.spaces.media import crowd as platform
from folkmoot.worlds.builtin.spaces.media.audience import Audience
from folkmoot.worlds.builtin.spaces.media.feeds import Algorithm, Detection, Feeds
from folkmoot.worlds.builtin.spaces.media.habits import offers
from folkmoot.worlds.builtin.spaces.media.ledger import SIDES, Account, Comment, Post, seeded
from folkmoot.worlds.builtin.spaces.media.seeds import Seed, SeedComment, SeedPerson, SeedPost
from folkmoot.worlds.builtin.spaces.refusals import amount, found, one_of, words
from folkmoot.worlds.builtin.spaces.roster import names_of, newcomers
from folkmoot.worlds.modules.acting.words import language_of
from folkmoot.worlds.modules.agent import AgentBase
from folkmoot.worlds.modules.environment import EnvBase
from folkmoot.worlds.modules.tools import Move, ToolError, tool
from folkmoot.worlds.platforms.kernel import state as s
from folkmoot.worlds.platforms.kernel.constants import ATTENTION
from folkmoot.worlds.platforms.scenario import Clock, Settings, Size
from folkmoot.worlds.remarks import remark

_SHOWN_COMMENTS = 20


class SocialMediaSpace(EnvBase):
    """Agents post, like, comment, repost and follow, on Folkmoot's platforms.

    `num_users` adds the platform model's crowd, which reads and answers them with no model.
    A step is one round. `settings` are those of a scenario. `persons`, `posts`, `comments`,
    `follows` and `likes` are the state at the start, each keyed by id.
    """

    unsaved = ("_built",)

    @validate_call
    def __init__(
        self,
        persons: dict[int, SeedPerson] | None = None,
        posts: dict[int, SeedPost] | None = None,
        comments: dict[int, list[SeedComment]] | None = None,
        follows: dict[int, list[int]] | None = None,
        likes: dict[int, list[int]] | None = None,
        agent_id_name_pairs: list[tuple[int, str]] | None = None,
        *,
        feed_source: Literal["global", "following"] = "global",
        polarization_mode: Literal["none", "follow_community"] = "none",
        within_community_ratio: Annotated[float, Field(ge=0, le=1)] = 0.5,
        community_detection: Detection = "follow_components",
        random_seed: int | None = None,
        recommendation_model_path: str | None = None,
        recommendation_algorithm: Algorithm = "twitter_ranking",
        num_users: Annotated[int, Field(ge=0, le=100_000, description="The crowd's size.")] = 0,
        minutes_per_round: Annotated[int, Field(ge=1, le=10_080)] = 60,
        settings: Settings = Settings(),  # noqa: B008
    ) -> None:
        super().__init__()
        if recommendation_model_path:
            raise ValueError(
                "recommendation_model_path is given, but no trained recommender is loaded here. "
                "Leave it out, and tune the feed with settings."
            )
        persons, posts, comments = persons or {}, posts or {}, comments or {}
        self.ledger = seeded(persons, posts, comments, follows or {}, likes or {})
        self._listed = names_of(agent_id_name_pairs)
        for number, name in self._listed.items():
            account = self.ledger.account(number)
            account.name = account.name or name
        self._clock = Clock(minutes_per_round=minutes_per_round)
        mix = within_community_ratio if polarization_mode == "follow_community" else None
        followed_only = feed_source == "following"
        self._feeds = Feeds(settings, self._clock.ageing, followed_only, mix, community_detection)
        self._algorithm, self._seed, self._num_users = recommendation_algorithm, 0, num_users
        self._random_seed, self._round = random_seed, 0
        self._audience: Audience | None = None
        self._built: platform.Crowd | None = None
        threads = (each for thread in comments.values() for each in thread)
        self._note_unread([*persons.values(), *posts.values(), *threads])
        if mix is None and (within_community_ratio != 0.5 or community_detection == "parity"):
            self.note(remark("spaces.communities"))

    async def init(self, start_datetime: datetime) -> None:
        await super().init(start_datetime)
        self._seed = (int(self.random.integers(2**62)) + (self._random_seed or 0)) % 2**62
        newcomers(self, list(self._listed), "agent_id_name_pairs")
        for agent in self.agents:
            account = self.ledger.account(agent.id)
            account.name = account.name or agent.name
            if account.camp_score is None:
                account.camp_score = _camp_of(agent)
        for number, account in self.ledger.accounts.items():
            account.name = account.name or str(number)
        for post in self.ledger.posts.values():
            post.side = self.ledger.accounts[post.author].side
            since = (post.created or self.t).replace(tzinfo=None) - self.t.replace(tzinfo=None)
            post.round = min(0, since.total_seconds() / 3600 / self._clock.ageing)
        if self._num_users:
            self._gather_crowd()

    async def step(self, tick: int, t: datetime) -> None:
        if self._audience:
            self._audience.play(self.ledger, self._crowd(self._audience), t)
        self._round += 1

    def metrics(self) -> Mapping[str, float]:
        posts, reactions = self.ledger.posts.values(), self.ledger.reactions
        likes = [post.likes for post in posts if post.parent is None]
        return {
            "likes": sum(post.likes for post in posts),
            "posts": len(likes),
            "comments": sum(len(post.comments) for post in posts),
            "reposts": len(posts) - len(likes),
            "follows": sum(len(each.following) for each in self.ledger.accounts.values()),
            "like_gini": gini(likes),
            "same_side": reactions[True] / reactions.total() if reactions else math.nan,
            **(self._crowd(self._audience).metrics() if self._audience else {}),
        }

    def moves(self, agent: AgentBase) -> Sequence[Move]:
        return list(offers(agent, self.ledger, self._feed(agent.id, self._algorithm, ATTENTION)))

    @tool(readonly=True, kind="observe")
    async def observe_user(self, person_id: int) -> dict[str, Any]:
        """An account's profile, its latest posts, and the top of its feed."""
        account = self._known(person_id)
        own = [post for post in self.ledger.posts.values() if post.author == person_id]
        feed = self._feed(person_id, self._algorithm, ATTENTION)
        return {
            "user_id": person_id,
            "username": account.name,
            "bio": account.bio,
            "followers_count": self._followers(person_id),
            "following": sorted(account.following),
            "posts_count": len(own),
            "recent_posts": [self._shown(post) for post in own[-3:]],
            "recent_feed": [self._shown(post) for post in feed],
        }

    @tool(readonly=False)
    async def create_post(
        self,
        author_id: int,
        content: str,
        tags: list[str] | None = None,
        stance: Literal["against", "neutral", "for"] | None = None,
    ) -> dict[str, Any]:
        """Publish a post. Its stance on the matter at hand is your own, unless you give one."""
        author = self._actor(author_id)
        side = author.side if stance is None else SIDES.index(one_of(stance, SIDES, "stance"))
        return self._shown(self._write(author_id, words(content, "content"), side, tags or []))

    @tool(readonly=False)
    async def like_post(self, user_id: int, post_id: int) -> dict[str, Any]:
        """Like a post, once."""
        post = self._target(user_id, post_id)
        if user_id in post.likers:
            raise ToolError(f"User {user_id} already likes post {post_id}.")
        post.likers.add(user_id)
        self.ledger.meet(user_id, post)
        self._show(user_id, s.LIKE, post)
        return {"user_id": user_id, "post_id": post_id, "total_likes": post.likes}

    @tool(readonly=False)
    async def unlike_post(self, user_id: int, post_id: int) -> dict[str, Any]:
        """Take a like back."""
        post = self._target(user_id, post_id)
        if user_id not in post.likers:
            raise ToolError(f"User {user_id} does not like post {post_id}.")
        post.likers.remove(user_id)
        self._show(user_id, s.DISLIKE, post)
        return {"user_id": user_id, "post_id": post_id, "total_likes": post.likes}

    @tool(readonly=False)
    async def follow_user(self, follower_id: int, followee_id: int) -> dict[str, Any]:
        """Follow another account."""
        following = self._actor(follower_id).following
        self._known(followee_id)
        if followee_id == follower_id:
            raise ToolError("Nobody can follow themselves. Name another account.")
        if followee_id in following:
            raise ToolError(f"User {follower_id} already follows {followee_id}.")
        self.ledger.account(followee_id)
        following.add(followee_id)
        return self._tie(follower_id, followee_id)

    @tool(readonly=False)
    async def unfollow_user(self, follower_id: int, followee_id: int) -> dict[str, Any]:
        """Stop following an account."""
        following = self._actor(follower_id).following
        if followee_id not in following:
            raise ToolError(f"User {follower_id} does not follow {followee_id}.")
        following.remove(followee_id)
        return self._tie(follower_id, followee_id)

    @tool(readonly=False)
    async def view_post(self, user_id: int, post_id: int) -> dict[str, Any]:
        """Open a post and its latest comments. It counts as a view."""
        post = self._target(user_id, post_id)
        post.views += 1
        thread = [
            {"author_id": each.author, "content": each.content, "created_at": _time(each.created)}
            for each in post.comments[-_SHOWN_COMMENTS:]
        ]
        return self._shown(post) | {"comments": thread}

    @tool(readonly=False)
    async def comment_on_post(self, user_id: int, post_id: int, content: str) -> dict[str, Any]:
        """Write under a post."""
        post = self._target(user_id, post_id)
        post.comments.append(Comment(user_id, words(content, "content"), self.t))
        self.ledger.meet(user_id, post)
        self._show(user_id, s.REPLY, post, self.ledger.accounts[user_id].side)
        said = {"user_id": user_id, "post_id": post_id, "content": content}
        return said | {"total_comments": len(post.comments)}

    @tool(readonly=False)
    async def repost(self, user_id: int, post_id: int, comment: str = "") -> dict[str, Any]:
        """Pass a post on, as it is or with words of your own."""
        post = self._target(user_id, post_id)
        if not comment and user_id in post.reposters:
            raise ToolError(f"User {user_id} has already reposted post {post_id}.")
        side = self.ledger.accounts[user_id].side if comment else post.side
        copy = self._write(user_id, comment or post.content, side, post.tags, post, bool(comment))
        self.ledger.meet(user_id, post)
        return self._shown(copy) | {"new_post_id": copy.id, "original_post_id": post_id}

    @tool(readonly=True)
    async def refresh_feed(
        self, user_id: int, algorithm: Algorithm = "chronological", limit: int = 20
    ) -> dict[str, Any]:
        """An account's feed, in the order that the algorithm gives."""
        self._known(user_id)
        one_of(algorithm, get_args(Algorithm), "algorithm")
        feed = self._feed(user_id, algorithm, int(amount(limit, "limit", least=1)))
        shown = [self._shown(post) for post in feed]
        return {"user_id": user_id, "algorithm": algorithm, "posts": shown, "count": len(shown)}

    @tool(readonly=True)
    async def search_posts(
        self,
        keyword: str,
        tags: list[str] | None = None,
        limit: int = 20,
        sort_by: Literal["time", "relevance", "popularity"] = "time",
    ) -> dict[str, Any]:
        """Posts whose words or tags hold the keyword, and that have one of the tags if given."""
        wanted, labels = keyword.casefold(), {tag.casefold() for tag in tags or ()}

        def mentions(post: Post) -> int:
            return "\n".join([post.content, *post.tags]).casefold().count(wanted)

        orders = {
            "time": lambda p: p.round,
            "relevance": mentions,
            "popularity": lambda p: p.backing,
        }
        matches = [
            post
            for post in reversed(self.ledger.posts.values())
            if mentions(post) and (not labels or labels & {tag.casefold() for tag in post.tags})
        ]
        matches.sort(key=orders[one_of(sort_by, orders, "sort_by")], reverse=True)
        shown = [self._shown(post) for post in matches[: int(amount(limit, "limit", least=1))]]
        return {"posts": shown, "count": len(shown), "total_matched": len(matches)}

    def _note_unread(self, seeds: Iterable[Seed]) -> None:
        if unread := sorted({name for seed in seeds for name in seed.model_extra or ()}):
            self.note(remark("spaces.unread", world=self.name, fields=", ".join(unread)))

    def _gather_crowd(self) -> None:
        if self._num_users < platform.FEWEST:
            self.note(remark("spaces.fewest", n=platform.FEWEST))
        self.note(remark("spaces.wordless"))
        accounts = self.ledger.accounts
        crowd = max(self._num_users, platform.FEWEST)
        scenario = platform.two_camps(
            Size(crowd=crowd, rounds=platform.MOST_ROUNDS, seed=self._seed),
            self._clock.model_copy(update={"start_hour": self.t.hour}),
            self._feeds.settings,
            [account.opinion for account in accounts.values()],
        )
        language = language_of(*(account.name for account in accounts.values()))
        places = {number: place for place, number in enumerate(accounts)}
        self._audience = Audience(scenario, language, places, max(accounts, default=-1) + 1)
        self._audience.admit(self.ledger, self._crowd(self._audience))
        for post in sorted(self.ledger.posts.values(), key=lambda post: post.round):
            self._show(post.author, s.POST, None, post.side, post)
            for liker in sorted(post.likers):
                self._show(liker, s.LIKE, post)

    def _crowd(self, audience: Audience) -> platform.Crowd:
        # After a restore the script is another, and the crowd plays it again.
        if self._built is None or self._built.script is not audience.script:
            self._built = platform.Crowd(audience.scenario, audience.script)
        return self._built

    def _known(self, number: int) -> Account:
        """Outside a run, and with no list of people, any id will do."""
        if self.agents or self._listed or self._audience:
            return found(self.ledger.accounts, number, "user")
        return self.ledger.accounts.get(number, Account(str(number)))

    def _actor(self, number: int) -> Account:
        if self._audience and number >= self._audience.first:
            found(self._audience.principals, number, "user outside the crowd")
        return self.ledger.accounts.setdefault(number, self._known(number))

    def _target(self, actor: int, post_id: int) -> Post:
        self._actor(actor)
        return found(self.ledger.posts, post_id, "post")

    def _feed(self, reader: int, algorithm: Algorithm, limit: int) -> list[Post]:
        if algorithm == "mf":
            self.note(remark("spaces.recommender"))
        return self._feeds.of(self.ledger, reader, algorithm, limit, self._round, self._seed)

    def _write(
        self,
        author: int,
        content: str,
        side: int,
        tags: list[str],
        parent: Post | None = None,
        is_quote: bool = False,
    ) -> Post:
        tags = list(dict.fromkeys(words(tag, "A tag") for tag in tags))
        post = self.ledger.write(
            author=author,
            content=content,
            side=side,
            round=self._round,
            created=self.t,
            tags=tags,
            parent=parent.id if parent else None,
        )
        self.ledger.accounts[author].topics.update(tags)
        move = s.QUOTE if is_quote else s.REPOST if parent else s.POST
        self._show(author, move, parent, side, post)
        return post

    def _show(
        self, actor: int, move: int, aim: Post | None, side: int = s.NOBODY, new: Post | None = None
    ) -> None:
        if self._audience:
            self._audience.show(actor, move, aim, side, new)

    def _followers(self, number: int) -> int:
        count = sum(number in account.following for account in self.ledger.accounts.values())
        if not (audience := self._audience):
            return count
        if number in audience.principals:
            return count + self._crowd(audience).fans(audience.principals[number])
        return count + self._crowd(audience).followers(number - audience.first)

    def _tie(self, follower: int, followee: int) -> dict[str, Any]:
        ends = {"follower_id": follower, "followee_id": followee}
        return ends | {"followee_followers_count": self._followers(followee)}

    def _shown(self, post: Post) -> dict[str, Any]:
        return {
            "post_id": post.id,
            "author_id": post.author,
            "author_name": self.ledger.accounts[post.author].name,
            "content": post.content,
            "tags": post.tags[:],
            "stance": SIDES[post.side],
            "parent_id": post.parent,
            "created_at": _time(post.created),
            "likes_count": post.likes,
            "comments_count": len(post.comments),
            "reposts_count": len(post.reposters),
            "view_count": post.views,
        }


def _time(moment: datetime | None) -> str | None:
    return moment.isoformat() if moment else None


def _camp_of(agent: AgentBase) -> float | None:
    score = agent.get_profile().get("camp_score")
    if score is None or (isinstance(score, int | float) and 0 <= score <= 1):
        return score
    raise ValueError(f"{agent.name} has the camp_score {score!r}. Give a number from 0 to 1.")
