"""The arrays of a run.

Accounts are numbered: the crowd by segment, then the principals. Posts live in slots, so that
memory does not grow with the rounds. With N people in the crowd, the slots are:

    0 to N      each person's latest microblog post
    N to 2N     their latest forum thread
    2N to 3N    the crowd's latest replies, in a ring
    3N          always empty
    beyond      each principal's shelf on each platform, then the news
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from folkmoot.minds.kernel.state import Brains
from folkmoot.worlds.platforms.kernel.constants import Mechanism

# In the order of outcome.PLATFORMS and outcome.MOVES. CARRY is logged as a repost.
MICROBLOG, FORUM = range(2)
POST, REPLY, REPOST, QUOTE, LIKE, DISLIKE, FOLLOW, MUTE, SEARCH, IDLE, CARRY = range(11)
# In the order of minds.standard.SIGNALS. From ROOMS on, each platform has a place.
ATTACK, PRAISE, QUIET, FOES, FRIENDS, SPOKE, SILENCE, MOOD, ROUND, TURN, ROOMS = range(11)
NOBODY = -1
NO_ITEM = -2
"""Unlike the -1 of an empty slot, so that a link to nothing never resolves."""
NEVER = -(2**20)
"""Points that keep a post out of every feed."""

Records = NDArray[Any]
Record = Any


def _record(**fields: str) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


PERSON = _record(
    opinion="f8",
    anchor="f8",
    openness="f8",
    interest="f8",
    zeal="f8",
    segment="i2",
    joined="i2",  # their second community on the forum
    next_follow="u1",
    next_mute="u1",
    reached="?",
    has_posted="?",
)
CARD = _record(round="u2", narrative="u2", points="u2", salt="u1", trending="u1")
"""What ranking needs of a post, in eight bytes. An empty slot has one narrative past the last."""
BODY = _record(
    item="i8",
    original_item="i8",
    reply_item="i8",
    author="i4",
    original="u4",  # the slot that a repost points to
    reply="u4",  # the slot of the reply shown under it
    votes="i4",
    reactions="i4",
    head_start="u2",  # the points that a repost inherits
    opened="u2",  # the first round in which it can be read
    pull="u2",  # a place in `Rules.pulls`
    replies="u2",
    platform="i1",
    padding="i8",  # to the size of a cache line
)
BOOKMARK = _record(slot="u4", round="u2")
MOVE = _record(
    item="i8",
    target="i8",
    actor="i4",
    slot="i4",
    target_slot="i4",
    round="i4",
    narrative="i4",
    line="i4",
    target_points="u2",
    target_platform="i1",
    platform="i1",
    move="i1",
)
SEAT = _record(
    key="u8",
    jitter="u8",
    passed="i8",  # a bit for each pick that clears the bar
    needed="f8",  # the warmth that a post of their own would take
    account="u4",
    told="i4",  # the slot of a reply to them, which they read first, or NOBODY
    bar="u4",  # the points with which a post beats the talk about other matters
    kept="u4",  # candidates that clear the bar
    round="u2",
    segment="u2",
    first="u2",  # where their readings begin in `Desk.feed`
    read="u1",
    stirred="u1",  # a bit for each reading that calls for a move
    leaning="u1",  # their opinion, in OPINION_STEPS
    platform="u1",
    searching="?",
    picked="u1",
    marked="u1",  # of the picks, the first so many are people whose bookmarks are offered
)
"""A visit under way."""
READING = _record(warmth="f8", slot="u4", seat="u1", move="u1")
"""A post in a feed. Its move counts only if it stirred the reader."""
PLAY = _record(key="u8", narrative="i2", line="i2", move="i1")
CUE = _record(
    item="i8",
    reach="f8",
    round="i8",
    actor="i4",
    slot="i4",
    narrative="i2",
    line="i2",
    platform="i1",
)
"""A scheduled post, or an event."""
SIGHTING = _record(item="i8", round="i4", platform="i1")
"""A post that was read. News heard off the platforms has the platform NOBODY."""


class Accounts(NamedTuple):
    """The crowd and the principals, a row for each."""

    keys: NDArray[np.uint64]
    habits: NDArray[np.float64]
    people: Records
    follows: NDArray[np.uint32]
    fan_of: NDArray[np.bool_]
    """[accounts, principals]"""
    muted: NDArray[np.int32]
    seen: NDArray[np.uint16]
    """[accounts, MEMORY]: marks of posts already read."""
    readings: NDArray[np.uint8]
    """[accounts, narratives]"""


class Board(NamedTuple):
    """What is on the platforms."""

    cards: Records
    bodies: Records
    bookmarks: Records
    """[platforms, crowd]: the post that each person last wrote, backed or answered."""
    shelves: NDArray[np.int64]
    """The bounds of the slots of each principal on each platform."""
    notices: Records
    """[crowd]: the reply that each person was last told of."""
    recalls: NDArray[np.uint16]
    """[crowd]: the round in which that reply brings them back, or 0 once they have come."""
    replied: NDArray[np.int64]
    """[1]: the crowd's replies so far."""


class Rules(NamedTuple):
    """What the scenario and this repeat's assumptions fix."""

    crowd: int
    viral_threshold: int
    popularity_weight: float
    chatter: float
    """The score of talk about other matters."""
    calm: float
    """The share of the signal `spoke` that outlasts a round."""
    mechanism: Mechanism
    starts: NDArray[np.int64]
    forum_shares: NDArray[np.float64]
    pulse: NDArray[np.float64]
    """[rounds, segments + 1]: the chance of a visit. The last column is the principals'."""
    recency: NDArray[np.int32]
    """[age in rounds]: points."""
    fit: NDArray[np.int32]
    """[segments + 1, OPINION_STEPS + 1, narratives + 1]: points for relevance and agreement."""
    novelty: NDArray[np.float64]
    """[readings so far]"""
    reactions: NDArray[np.float64]
    """[platforms, cold or warm, moves]: cumulative chances, with none for a reply."""
    replying: NDArray[np.float64]
    """[platforms, cold or warm, rounds since it opened]: the chance of a reply to a post."""
    answering: NDArray[np.float64]
    """[platforms]"""
    digging: NDArray[np.float64]
    """[platforms]"""
    delays: NDArray[np.int64]
    """[platforms, QUANTILES]: rounds until a reply brings someone back."""
    pulls: NDArray[np.float64]
    """[QUANTILES + 1]: factors on the reactions to a post. The last is for principals and news."""
    narrative_keys: NDArray[np.uint64]
    stances: NDArray[np.float64]
    familiar: NDArray[np.float64]
    prompts: NDArray[np.int64]
    """[narratives]: the one that must be met before each comes to mind, or NOBODY."""
    appeals: NDArray[np.float64]
    """[segments, narratives]"""
    draws: NDArray[np.float64]
    """[narratives]: times the urge to react. It adds nothing to the push on opinion."""


class Cast(NamedTuple):
    brains: Brains
    """A mind for each principal."""
    signals: NDArray[np.float64]
    """[principals, signals and rooms]: what each perceived in the last round."""
    senses: NDArray[np.int64]
    """The place of each of those among the facts of `brains`, or NOBODY if no agent reads it."""
    shelved: NDArray[np.int64]
    """[principals, platforms]: posts so far, apart from the scheduled ones."""
    plays: Records
    """One for each action of `brains`."""
    cues: Records
    live: bool
    """Whether the principals sit the rounds out, to take their turns between them."""


class Tally(NamedTuple):
    camps: NDArray[np.int64]
    """[rounds + 1, segments, against or undecided or for]"""
    reached: NDArray[np.int64]
    carriers: NDArray[np.int64]
    crossings: NDArray[np.int64]
    principal_posts: NDArray[np.int64]
    principal_views: NDArray[np.int64]
    moves: NDArray[np.int64]
    visits: NDArray[np.int64]
    """[rounds]"""


class Desk(NamedTuple):
    """Scratch space. No round depends on what an earlier one left here."""

    active: NDArray[np.uint32]
    seats: Records
    order: NDArray[np.uint8]
    """The seats, sorted by platform."""
    picks: NDArray[np.uint32]
    """[seats, picks]: the slots that are sampled for each feed."""
    marks: NDArray[np.uint16]
    """[seats, picks]: the round of the post that a bookmark meant."""
    scores: NDArray[np.int32]
    """[seats, picks]"""
    candidates: NDArray[np.int64]
    """[seats, picks and shelves]"""
    feed: Records
    """The readings of one seat after another."""
    moves: Records
    """Room for the busiest possible round, and some to spare."""
    spare: int


class Diary(NamedTuple):
    """What one account has read. Keeping it changes nothing."""

    account: int
    sightings: Records
    filled: NDArray[np.int64]
    """[1]"""


class World(NamedTuple):
    accounts: Accounts
    board: Board
    rules: Rules
    cast: Cast
    tally: Tally
    desk: Desk
    diary: Diary
