"""Which arguments spread, and who carries them."""

from folkmoot.core.text import as_sentence
from folkmoot.report.blocks import Block, Heading, Paragraph, Row, Table
from folkmoot.report.draft import Draft, judgement_id, name
from folkmoot.report.record import Claim, Phrase, Words, styled
from folkmoot.report.wording import leaders
from folkmoot.worlds.platforms.scenario import Narrative

_MOST_NAMED = 3
_USUALLY = 25  # The per cent of runs in which a usual leader may be beaten.
_A_POST_IN_MOST_RUNS = 0.5


def narratives(draft: Draft) -> list[Block]:
    ranked = sorted(
        draft.scenario.narratives, key=lambda each: -draft.estimate("reach", each.id).mean
    )
    head = [draft.text(f"narratives.{c}") for c in ("argument", "reach", "carried", "carriers")]
    return [
        Heading(draft.text("narratives.heading")),
        Paragraph([*_widest(draft, ranked), *_talk(draft)]),
        Table(head, [_row(draft, head, each) for each in ranked], wordy=True),
    ]


def _widest(draft: Draft, ranked: list[Narrative]) -> list[Claim]:
    overall = draft.estimate("reach")
    heard = draft.state("narratives.heard", reach=draft.ranged(overall))
    if len(ranked) < 2:
        return [heard]
    reaches = [draft.estimate("reach", each.id) for each in ranked]
    top = leaders(reaches, _USUALLY)
    if len(top) > _MOST_NAMED or len(top) == len(ranked):
        key = "widest-none"
    elif len(top) > 1:
        key = "widest-few"
    else:
        key = "widest" if len(leaders(reaches)) == 1 else "widest-usually"
    cites = [overall.id, *(reaches[place].id for place in top)]
    slots = {"names": draft.names([ranked[p] for p in top]), "reach": draft.ranged(reaches[0])}
    return [heard, draft.state(f"narratives.{key}", *cites, **slots)]


def _talk(draft: Draft) -> list[Claim]:
    in_favour, against = draft.estimate("talk-for"), draft.estimate("talk-against")
    crossings = draft.estimate("crossings")
    claims = []
    if in_favour.mean and against.mean:
        slots = {"support": draft.ranged(in_favour), "opposition": draft.ranged(against)}
        claims.append(draft.state("narratives.talk", **slots))
    if crossings.mean >= 2:
        claims.append(draft.state("narratives.crossings", count=draft.ranged(crossings)))
    return claims


def _row(draft: Draft, head: list[str], narrative: Narrative) -> Row:
    quote = draft.quote(narrative, narrative.text)
    if quote is None:
        key = "assumed" if draft.stands_out_as_assumed(narrative) else "unquoted"
        words = draft.say(f"narratives.{key}", text=as_sentence(narrative.text))
    elif earlier := draft.quoted.get(quote.text):
        words = draft.say("narratives.quoted-above", names=earlier)
    else:
        draft.quoted[quote.text] = name(narrative)
        words = draft.in_quotes(quote)
    side = "for" if narrative.stance > 0 else "against" if narrative.stance < 0 else "neither"
    word = draft.text(f"side.{side}")
    tells_side = side == "neither" or narrative.name.endswith(word)
    label = draft.say(
        "narratives.bare" if tells_side else "narratives.label", name=name(narrative), side=word
    )
    reach, carried = (draft.estimate(each, narrative.id) for each in ("reach", "carried"))
    groups, shares = _carriers(draft, narrative)
    cells = [
        (*label, *styled(words, "aside")),
        draft.ranged(reach),
        draft.ranged(carried),
        (*groups, *styled(_voices(draft, narrative), "aside")),
    ]
    cites = [*([quote.passage] if quote else []), judgement_id(narrative), reach.id, carried.id]
    return draft.row(head, cells, *cites, *shares)


def _carriers(draft: Draft, narrative: Narrative) -> tuple[Phrase, list[str]]:
    """The groups that pass it on most, and the ids of their shares."""
    if draft.estimate("carried", narrative.id).mean < 1:
        return draft.say("narratives.nobody"), []
    segments = draft.scenario.segments
    shares = [draft.estimate("carrier-share", narrative.id, each.id) for each in segments]
    top = leaders(shares, _USUALLY)
    ids = [shares[place].id for place in top]
    if len(top) > 2:
        return draft.say("narratives.spread"), ids
    return draft.phrases.join([(Words(text=segments[p].name),) for p in top], "semicolon"), ids


def _voices(draft: Draft, narrative: Narrative) -> Phrase:
    posts = {
        each.id: draft.estimate("principal-posts", each.id, narrative.id).mean
        for each in draft.scenario.principals
    }
    voices = [each for each in draft.scenario.principals if posts[each.id] >= _A_POST_IN_MOST_RUNS]
    if not voices:
        return ()
    voices.sort(key=lambda each: -posts[each.id])
    key = "narratives.voices-more" if len(voices) > _MOST_NAMED else "narratives.voices"
    return draft.say(key, names=draft.names(voices[:_MOST_NAMED]))
