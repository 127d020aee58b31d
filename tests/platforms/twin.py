"""The platform model again, slowly and plainly: objects, lists and `sorted`.

It shares the kernel's starting arrays and constants, and none of its code. A principal's mind
is stepped by the mind engine; tests/minds has the twin of that.
"""

import math
from collections import Counter
from dataclasses import dataclass, field
from itertools import cycle

import numpy as np

from folkmoot.minds.kernel.tick import run_ticks
from folkmoot.worlds.platforms.kernel import constants as c
from folkmoot.worlds.platforms.outcome import MOVES

WORD = 2**64
GOLDEN = 0x9E3779B97F4A7C15
PLATFORM, SEARCHING, CHATTER, JITTER, STRANGERS, TRENDS, HOME, JOINED, POSTING, ANSWER = range(10)
NEWS = -1


def keyed(key, subject):
    bits = (key + subject * GOLDEN) % WORD
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % WORD
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % WORD
    return bits ^ bits >> 31


def uniform(key):
    return ((key >> 12) + 0.5) / 2**52


def sample(key, population, count):
    draws = [(key + step * GOLDEN) % WORD for step in range(count)]
    return [population[(draw >> 32) * len(population) >> 32] for draw in draws]


def clip(value):
    return min(1.0, max(-1.0, value))


@dataclass(eq=False)
class Post:
    item: int
    slot: int
    author: int
    platform: int
    narrative: int
    round: int
    original: "Post | None" = None
    reply: "Post | None" = None
    head_start: int = 0
    points: int = 0
    votes: int = 0
    reactions: int = 0
    trending: bool = False
    replies: int = 0
    scheduled: bool = False


@dataclass
class Move:
    actor: int
    platform: int
    kind: str
    target: Post | None = None
    post: Post | None = None


@dataclass
class Account:
    number: int
    key: int
    habit: float
    follows: list
    fan_of: set
    opinion: float
    anchor: float
    openness: float
    interest: float
    zeal: float
    segment: int
    joined: int
    followed: int = 0
    muted: list = field(default_factory=list)
    seen: dict = field(default_factory=dict)
    readings: Counter = field(default_factory=Counter)
    bookmarks: dict = field(default_factory=dict)
    spoke_at: list = field(default_factory=list)
    shelved: Counter = field(default_factory=Counter)
    told: Post | None = None
    back_at: int | None = None


class Twin:
    def __init__(self, world, legends):
        self.legends, self.brains = legends, world.cast.brains
        rows, self.rules, self.cast = world.accounts, world.rules, world.cast
        self.size, self.shelves = world.rules.crowd, world.board.shelves.tolist()
        self.accounts = [
            Account(
                number,
                int(rows.keys[number]),
                rows.habits[number],
                [other if other < self.size else None for other in rows.follows[number].tolist()],
                set(rows.fan_of[number].nonzero()[0] + self.size),
                *rows.people[number].tolist()[:7],
            )
            for number in range(len(rows.keys))
        ]
        self.crowd, self.principals = self.accounts[: self.size], self.accounts[self.size :]
        self.slots, self.log, self.views, self.steps, self.now = {}, [], Counter(), 0, 0
        self.ring = cycle(range(2 * self.size, 3 * self.size))

    def run(self, rounds):
        for now in range(rounds):
            self.now = now
            sides = [np.sign(p.opinion) * (abs(p.opinion) > c.DECIDED) for p in self.crowd]
            self.mood = sum(sides) / self.size
            self.follow_cues()
            moves = [move for account in self.accounts for move in self.visit(account)]
            self.publish(moves)
        return self

    def follow_cues(self):
        for item, reach, when, actor, slot, narrative, _, platform in self.cast.cues.tolist():
            if when == self.now:
                post = Post(item, slot, actor, platform, narrative, when, trending=actor == NEWS)
                post.scheduled = True
                self.publish([Move(actor, platform, "post", post=post)])
                for person in self.crowd:
                    if uniform(keyed(person.key, item)) < reach:
                        self.take_in(person, narrative)
                        person.bookmarks[platform] = post

    def visit(self, who):
        key, in_crowd = keyed(who.key, self.now), who.number < self.size
        by_habit = uniform(key) < self.rules.pulse[self.now, who.segment] * who.habit
        if in_crowd and not by_habit and who.back_at != self.now:
            return []
        self.steps += 1
        platform = int(uniform(keyed(key, PLATFORM)) < self.rules.forum_shares[who.segment])
        if not in_crowd:
            return self.play(who, key, platform, self.feed(who, key, platform, False))
        told = who.told if self.is_up(who.told) else None
        who.told = who.back_at = None
        platform = told.platform if told else platform
        searching = not told and uniform(keyed(key, SEARCHING)) < c.SEARCHING * who.interest
        moves = [Move(who.number, platform, "search")] if searching else []
        read = self.feed(who, key, platform, searching, told)
        return moves + self.react(who, key, platform, read, told)

    def is_up(self, post):
        return post is not None and self.slots.get(post.slot) is post

    def candidates(self, who, key, platform, searching):
        def backed(purpose, people, count):
            marks = [p.bookmarks.get(platform) for p in sample(keyed(key, purpose), people, count)]
            return [post for post in marks if self.is_up(post)]

        trends = backed(TRENDS, self.crowd, c.SEARCHED if searching else c.TRENDS)
        posts = [post for post in trends if post.trending]
        if searching:
            return posts
        if platform == 0:
            strangers = sample(keyed(key, STRANGERS), range(self.size), c.STRANGERS)
            posts += [self.slots.get(author) for author in who.follows + strangers]
        else:
            posts += backed(HOME, self.community(who, who.segment), c.HOME_THREADS)
            posts += backed(JOINED, self.community(who, who.joined), c.JOINED_THREADS)
        for index, principal in enumerate(self.principals):
            shelf = range(*self.shelves[2 * index + platform :][:2])
            theirs = [self.slots[slot] for slot in shelf if slot in self.slots]
            discovered = uniform(key * (principal.key | 1) % WORD) < c.DISCOVERY
            if principal is who:
                posts += [post.reply for post in theirs if self.is_up(post.reply)]
            elif principal.number in who.fan_of or discovered:
                posts += theirs
        return [post for post in posts if post]

    def community(self, who, segment):
        if who.number >= self.size:
            return self.crowd
        return [person for person in self.crowd if person.segment == segment]

    def feed(self, who, key, platform, searching, told=None):
        jitter = keyed(key, JITTER)
        fit = self.rules.fit[who.segment, int((who.opinion + 1) / 2 * c.OPINION_STEPS + 0.5)]

        def score(post):
            salt = keyed(1, post.item) >> 56
            luck = jitter * (salt + 1) % WORD >> 64 - c.JITTER_BITS
            recency = self.rules.recency[self.now - post.round]
            return post.points + int(recency) + int(fit[post.narrative]) + luck

        bar = step = 0
        if who.number < self.size and not searching:
            luck = c.CHATTER_LUCK * (2 * uniform(keyed(key, CHATTER)) - 1)
            chatter = self.rules.chatter + c.DISTRACTION * (c.GRIPPED - who.interest) + luck
            bar, step = max(1, int(c.POINTS * chatter)), int(c.CHATTER_STEP * c.POINTS)

        read = []
        if told:
            self.notices(who, told)
            read.append(told)
        posts = self.candidates(who, key, platform, searching)
        for post in sorted(posts, key=lambda post: (score(post), post.slot), reverse=True):
            if score(post) < bar + len(read) * step:
                break
            post = post.original if self.is_up(post.original) else post
            while len(read) < c.ATTENTION and self.notices(who, post):
                read.append(post)
                digs = uniform(keyed(jitter, post.item)) < self.rules.digging[platform]
                if not (digs and self.is_up(post.reply)):
                    break
                post = post.reply
        return read

    def notices(self, who, post):
        hashed = post.item * GOLDEN % WORD >> 32
        place, mark = hashed * c.MEMORY >> 32, hashed % 2**16 | 1
        if post.author in (who.number, *who.muted[-c.MUTES :]) or who.seen.get(place) == mark:
            return False
        who.seen[place] = mark
        return True

    def feeling(self, who, narrative):
        taste = 2 * uniform(keyed(who.key, int(self.rules.narrative_keys[narrative]))) - 1
        appeal = self.rules.appeals[who.segment, narrative] + c.APPEAL_SPREAD * taste
        loyalty = c.LOYALTY * clip(who.opinion / c.FIRM) * self.rules.stances[narrative]
        novelty = self.rules.novelty[who.readings[narrative]]
        return appeal, clip(appeal + loyalty) * (c.STALE_WARMTH + (1 - c.STALE_WARMTH) * novelty)

    def take_in(self, who, narrative):
        mechanism = self.rules.mechanism
        appeal, warmth = self.feeling(who, narrative)
        push = mechanism.persuasion * (1 - mechanism.wear) ** who.readings[narrative]
        push *= self.rules.stances[narrative] * appeal * (mechanism.backfire if appeal < 0 else 1)
        side = math.copysign(1, push)
        push *= 1 + mechanism.confirmation * clip(who.opinion / c.FIRM) * side
        limit = who.anchor + who.openness * (side - who.anchor)
        who.opinion += min(1, abs(push)) * (limit - who.opinion)
        who.readings[narrative] += 1
        return warmth

    def reaction(self, who, key, post, warmth, told):
        odds = self.rules.answering[post.platform] * who.zeal
        if post is told and uniform(keyed(key, ANSWER)) < odds / (1 + odds):
            return "reply"
        chances = self.rules.reactions[post.platform, int(warmth > 0)].copy()
        if post is not told:
            age = self.now - post.round - (not post.scheduled)
            chances[1:] += self.rules.replying[post.platform, int(warmth > 0), age]
        pull = 1
        if 0 <= post.author < self.size:
            (pull,) = sample(
                keyed(self.accounts[post.author].key, post.item), self.rules.pulls[:-1], 1
            )
        chances *= abs(warmth) * who.zeal * pull * self.rules.draws[post.narrative]
        draw = uniform(keyed(key, ~post.item)) * max(1, chances[-1])
        kinds = zip((*MOVES, "carry"), chances, strict=True)
        return next((kind for kind, chance in kinds if draw < chance), None)

    def react(self, who, key, platform, read, told):
        moves, writing, target, against = [], "post", None, 0
        for post in read:
            self.views[post.author] += 1
            warmth = self.take_in(who, post.narrative)
            kind = self.reaction(who, key, post, warmth, told)
            if kind in ("reply", "repost", "quote", "carry"):
                if writing == "reply" and target is told:
                    continue
                writing, target = kind, post
                against = self.rules.stances[post.narrative] * (-1 if warmth > 0 else 1)
            elif kind in ("like", "dislike") or (kind and self.retie(who, platform, kind, post)):
                moves.append(Move(who.number, platform, kind, post))

        if writing in ("repost", "carry"):
            narrative = target.narrative
            platform, writing = 1 - platform if writing == "carry" else platform, "repost"
        else:
            narrative, warmth = self.argument(who, key, against)
            urge = self.rules.mechanism.posting * who.zeal * (1 if read else c.UNPROMPTED)
            if warmth <= (uniform(keyed(key, POSTING)) / urge if writing == "post" else 0):
                return moves
            if not who.readings[narrative]:
                self.take_in(who, narrative)
        slot = next(self.ring) if writing == "reply" else platform * self.size + who.number
        post = Post(self.now << 25 | who.number, slot, who.number, platform, narrative, self.now)
        return [*moves, Move(who.number, platform, writing, target, post)]

    def argument(self, who, key, against):
        bids = [(0, None, 0)]
        for narrative, name in enumerate(self.rules.narrative_keys.tolist()):
            familiar = uniform(keyed(~who.key, name)) < self.rules.familiar[narrative]
            prompt = int(self.rules.prompts[narrative])
            familiar &= prompt < 0 or who.readings[prompt] > 0
            warmth = self.feeling(who, narrative)[1]
            fits = self.rules.stances[narrative] * against <= 0
            if fits and (familiar or who.readings[narrative]):
                bids.append((warmth * uniform(keyed(key, name)), narrative, warmth))
        return max(bids, key=lambda bid: bid[0])[1:]

    def retie(self, who, platform, kind, post):
        author = post.author
        if author == NEWS or (kind == "follow" and author in (*who.follows, *who.fan_of)):
            return False
        if kind == "mute":
            who.muted.append(author)
            who.fan_of.discard(author)
            who.follows = [None if other == author else other for other in who.follows]
        elif author >= self.size:
            who.fan_of.add(author)
        else:
            who.follows[-1 - who.followed % c.FOLLOWS] = author
            who.followed += 1
            if platform == 1:
                who.joined = self.accounts[author].segment
        return True

    def play(self, who, key, platform, read):
        index = who.number - self.size
        accords = [who.opinion * self.rules.stances[post.narrative] for post in read]
        neutral = abs(who.opinion) <= c.DECIDED
        foes = [post for post, accord in zip(read, accords, strict=True) if neutral or accord < 0]
        pals = [post for post, accord in zip(read, accords, strict=True) if neutral or accord > 0]
        signals = {
            "attack": -sum(accord for accord in accords if accord < 0) / c.ATTENTION,
            "praise": sum(accord for accord in accords if accord > 0) / c.ATTENTION,
            "quiet": 1 - len(read) / c.ATTENTION,
            "foes": len(foes),
            "friends": len(pals),
            "spoke": sum(self.rules.calm ** (self.now - then) for then in who.spoke_at),
            "silence": self.now - max(who.spoke_at, default=0),
            "mood": self.mood,
            "round": self.now,
            "turn": uniform(keyed(key, POSTING)) < self.rules.pulse[self.now, -1],
        }
        legend, plays = self.legends[index], self.cast.plays.tolist()
        for name, place in legend.senses.numbers.items():
            self.brains.facts[place] = signals.get(name, 0)
        for (_, room), place in legend.senses.words.items():
            self.brains.facts[place] = room == ("microblog", "forum")[platform]
        targets = {"reply": foes, "quote": foes, "repost": pals, "like": pals}
        for action in legend.actions:
            kind = MOVES[plays[action][-1]]
            possible = signals["turn"] and targets.get(kind) != []
            self.brains.actions["offered"][action] = possible or kind == "idle"
        run_ticks(self.brains, index, np.uint64(who.key), 1)
        chosen = self.brains.minds["action"][index]
        if chosen < 0:
            return []

        name, narrative, _, move = plays[chosen]
        kind, target = MOVES[move], targets.get(MOVES[move], [None])[0]
        if kind in ("idle", "like"):
            return [Move(who.number, platform, kind, target)] if target else []

        slot = self.shelves[2 * index + platform] + who.shelved[platform] % c.SHELF
        who.shelved[platform] += 1
        who.spoke_at.append(self.now)
        narrative = target.narrative if kind == "repost" else narrative
        post = Post(2**52 | keyed(key, name) >> 12, slot, who.number, platform, narrative, self.now)
        return [Move(who.number, platform, kind, target, post)]

    def publish(self, moves):
        for move in moves:
            item = move.post.item if move.post else -1
            target = move.target.item if move.target else -1
            narrative = about.narrative if (about := move.post or move.target) else -1
            self.log.append(
                (self.now, move.actor, move.platform, move.kind, item, target, narrative)
            )
            if move.kind == "repost":
                move.post.points = move.post.head_start = move.target.points
                if move.platform == move.target.platform == 0:
                    move.post.original = move.target
        for move in moves:
            if move.target and move.kind not in ("follow", "mute"):
                self.count(move, move.target)
        for move in moves:
            if move.kind == "reply" and self.takes_the_top(move.post, move.target.reply):
                move.target.reply = move.post
            if move.kind == "reply" and 0 <= move.target.author < self.size:
                self.tell(self.accounts[move.target.author], move.post, move.target)
        for move in moves:
            if move.post:
                self.slots[move.post.slot] = move.post
                if 0 <= move.actor < self.size and move.kind != "reply" and not move.post.original:
                    self.accounts[move.actor].bookmarks[move.platform] = move.post

    def count(self, move, post):
        post.reactions += 1
        if move.kind == "dislike":
            post.votes -= 1
        elif move.kind == "like" or post.platform == 0:
            post.votes += 1
        by_crowd = 0 <= post.author < self.size
        scale = 1 if by_crowd else c.REFERENCE_CROWD / self.size
        post.trending |= post.reactions * scale >= self.rules.viral_threshold
        popularity = min(1, math.log(1 + max(0, post.votes) * scale) / math.log(1 + c.POPULAR))
        earned = self.rules.popularity_weight * popularity + c.TREND_BONUS * post.trending
        post.points = max(int(c.POINTS * earned), post.head_start)
        if move.kind != "dislike" and not (by_crowd and post.slot >= 2 * self.size):
            self.accounts[move.actor].bookmarks[post.platform] = post

    def tell(self, who, reply, post):
        if reply.author in who.muted[-c.MUTES :]:
            return
        post.replies += 1
        key = keyed(who.key, ~reply.item)
        if uniform(key) < 1 / post.replies:
            (delay,) = sample(keyed(key, 0), self.rules.delays[reply.platform], 1)
            who.told, who.back_at = reply, self.now + delay

    def takes_the_top(self, reply, holder):
        if holder is None or reply.author >= self.size:
            return True
        if self.is_up(holder):
            return holder.votes < c.THREAD_HOLD
        return holder.round < self.now or keyed(0, reply.item) > keyed(0, holder.item)
