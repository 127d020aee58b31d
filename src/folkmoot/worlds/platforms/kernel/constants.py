"""Every constant of the platform model. docs/platform-model.md explains each.

Those of activity, recency and threads are fitted to real cascades: a repeat draws them from the
priors, and their values here only centre a fit. The rest are assumed.
"""

from typing import NamedTuple


class Mechanism(NamedTuple):
    """The constants that each repeat redraws, around these medians."""

    visits: float = 10.0  # a day, at an activity of 1
    persuasion: float = 0.4  # push of a first reading, at full appeal and stance
    backfire: float = 0.6  # of the push, when the appeal is negative
    openness: float = 0.5  # of the way to an extreme that an undecided person will go
    wear: float = 0.3  # of an argument's force, lost at each reading
    confirmation: float = 0.6  # gain of a push to one's own side, and loss of the other
    reactivity: float = 1.0  # times the chances in REACTIONS
    posting: float = 0.14  # chance of a post in a visit, at full warmth
    half_life: float = 6.0  # hours in which a post's recency first halves
    homophily: float = 0.55  # of the follows beyond neighbours, those within the segment
    fading: float = 1.0  # exponent of recency's tail
    pull_spread: float = 0.5  # standard deviation of the log of a post's pull
    delay_tail: float = 0.6  # exponent of the tail of a reply's delay
    microblog_delay: float = 7.0  # minutes: the median delay of a reply
    forum_delay: float = 35.0
    microblog_replying: float = 8.0  # times a reader's chance of replying
    forum_replying: float = 15.0
    microblog_answering: float = 1.1  # odds of answering a reply to one's own post
    forum_answering: float = 1.6
    microblog_digging: float = 0.1  # chance of reading the reply under a post
    forum_digging: float = 0.9


# What a repeat draws
MECHANISM_DOUBT = 0.2
SHARE_DOUBT = 0.25
APPEAL_CORRELATION = 0.5

# People
OPINION_SPREAD = 0.35
NEIGHBOUR_LIKENESS = 0.6
CONVICTION = 0.6
HABIT_SPREAD = 0.9
ZEAL_SPREAD = 0.7
INTEREST_SPREAD = 0.25
APPEAL_SPREAD = 0.2
DECIDED = 0.15
FIRM = 0.25
LOYALTY = 0.45
STALE_WARMTH = 0.4

# The clock
PEAK_HOURS = {"early": 9, "daytime": 13, "evening": 20, "late": 23}
RHYTHM_STRENGTH = 1.2
LIFETIME = 48
LONGEST_AGEING = 4

# The network
FOLLOWS = 20
FAN_HOMOPHILY = 1.0

# Feeds
ATTENTION = 5
STRANGERS = 4
TRENDS = 8
HOME_THREADS = 14
JOINED_THREADS = 10
SEARCHED = 24
DISCOVERY = 0.02
POINTS = 1000
JITTER_BITS = 8
OPINION_STEPS = 32
POPULAR = 30
REFERENCE_CROWD = 10_000
TREND_BONUS = 0.1
CHATTER_RECENCY = 0.7
CHATTER_POPULARITY = 0.15
CHATTER_RELEVANCE = 0.25
CHATTER_AGREEMENT = 0.7
CHATTER_LUCK = 0.15
CHATTER_STEP = 0.03
DISTRACTION = 1.0
GRIPPED = 0.7
THREAD_HOLD = 2
MEMORY = 32
MUTES = 4

# Moves
REACTIONS = {
    "microblog.warm": {"like": 0.3, "repost": 0.09, "quote": 0.015, "reply": 0.02, "follow": 0.015},
    "microblog.cold": {"dislike": 0.05, "quote": 0.04, "reply": 0.1, "mute": 0.04},
    "forum.warm": {"like": 0.4, "reply": 0.07, "follow": 0.01},
    "forum.cold": {"dislike": 0.3, "reply": 0.15, "mute": 0.02},
}
CARRYING = 0.12
SEARCHING = 0.04
UNPROMPTED = 0.5
QUANTILES = 1024

# Principals
PRINCIPAL_PACE = 8
PRINCIPAL_FORUM_SHARE = 0.3
SHELF = 3
STIRRING = 15
RETICENCE = 5
CALMING = 3.0
BROODING = 3
RESENTMENT = 0.05
NOTICED = 7
