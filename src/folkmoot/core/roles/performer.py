"""Plays the principals, round by round, and says how their words will be taken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from folkmoot.core.language import Language

Move = Literal[
    "post", "reply", "repost", "quote", "like", "dislike", "follow", "mute", "search", "wait"
]
WORDED: tuple[Move, ...] = ("post", "reply", "quote")
UNAIMED: tuple[Move, ...] = ("post", "search", "wait")

# What a scene may hold, so that its prompt stays under 4,000 tokens (assumed).
MOST_VOICES = 8
MOST_SHOWN = 8
MOST_RECALLED = 6
MOST_POINTS = 3


@dataclass(frozen=True)
class Seen:
    """A post as a reader finds it."""

    item: int
    author: str
    """As the platform shows it. Empty for the news."""
    principal: str
    """The author's id, if they are a principal."""
    platform: str
    hour: int
    text: str
    votes: int = 0
    answers: str = ""
    """The name of the principal whose post it answers."""
    is_repost: bool = False
    """Whether a principal passed these words on, and did not write them."""
    is_statement: bool = False
    """Whether these are the words that an arm tests."""


@dataclass(frozen=True)
class Persona:
    """What anybody can know of a principal."""

    id: str
    name: str
    about: str
    stance: float


@dataclass(frozen=True)
class Secrets:
    """What a principal keeps to itself."""

    points: tuple[str, ...]
    """The arguments of its playbook."""
    note: str
    """What it last wrote down for itself."""


@dataclass(frozen=True)
class Scene:
    """The turns of one or more principals. Each of them knows every post in it."""

    proposal: str
    language: Language
    hour: int
    """Since the run began."""
    sample: int
    """Tells apart the repeats of one scene."""
    voices: tuple[Persona, ...]
    feed: tuple[Seen, ...]
    recalled: tuple[Seen, ...]
    secrets: Secrets | None = None

    def __post_init__(self) -> None:
        if self.secrets and len(self.voices) > 1:
            raise ValueError("a scene that holds secrets can have only one voice")


@dataclass(frozen=True)
class Turn:
    move: Move
    platform: str
    target: Seen | None = None
    """One of the scene's feed, for every move but the unaimed."""
    text: str = ""
    note: str = ""


@dataclass(frozen=True)
class Words:
    """A new post, with nothing of who wrote it or what they meant by it."""

    text: str
    answering: str = ""


@dataclass(frozen=True)
class Public:
    """Whom the words are judged for."""

    proposal: str
    language: Language
    concerns: tuple[tuple[str, str, str], ...]
    """The id, the want and the fear of each."""


@dataclass(frozen=True)
class Rating:
    stance: float
    """On the proposal, from -1 to 1."""
    appeal: Mapping[str, float]
    """To each concern: 1 lands, -1 backfires."""


class Performer(Protocol):
    """What has no usable answer is left out of the result."""

    def take_turns(self, scenes: Sequence[Scene]) -> dict[str, Turn]:
        """The move of each voice, by its id. No scene is shown to the voices of another."""

    def rate_posts(self, posts: Sequence[Words], public: Public) -> dict[Words, Rating]:
        """Which way each post pulls, and how it meets each concern."""
