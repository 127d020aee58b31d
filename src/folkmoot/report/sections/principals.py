"""Who stands where, and the passages that show it."""

from collections.abc import Sequence

from folkmoot.core.text import as_sentence
from folkmoot.report.blocks import Block, Heading, Paragraph, Row, Voice
from folkmoot.report.draft import Draft, judgement_id, name
from folkmoot.report.record import Claim, Words
from folkmoot.report.wording import leaders, side_of
from folkmoot.worlds.platforms.scenario import Principal


def principals(draft: Draft) -> list[Block]:
    cast = draft.scenario.principals
    blocks: list[Block] = [Heading(draft.text("principals.heading"))]
    if not cast:
        return [*blocks, Paragraph([draft.state("principals.none")])]
    blocks.append(Paragraph([*_basis(draft), *_most_read(draft)]))
    for side in ("for", "against", "neither"):
        # Those who share a passage share a quote; the strongest stances come first.
        sharing: dict[str, list[Principal]] = {}
        for each in sorted(cast, key=lambda each: (each.assumed, -abs(each.stance))):
            if side_of(each.stance) == side:
                key = next(iter(draft.passages(each)), judgement_id(each))
                sharing.setdefault(key, []).append(each)
        if sharing:
            key = "neither-assumed" if side == "neither" and not draft.sources.documents else side
            blocks.append(Heading(draft.text(f"principals.{key}"), 3))
            blocks += [_voice(draft, side, group) for group in sharing.values()]
    return blocks


def _basis(draft: Draft) -> list[Claim]:
    cast = [each for each in draft.scenario.principals if not each.overruled]
    assumed = [each for each in cast if not draft.passages(each)]
    key = "all-assumed" if assumed == cast else "some-assumed" if assumed else "cited"
    claims = [draft.state(f"principals.{key}")] if cast else []
    if overruled := [each for each in draft.scenario.principals if each.overruled]:
        cites = map(judgement_id, overruled)
        claims.append(draft.state("principals.overruled", *cites, names=draft.names(overruled)))
    return claims


def _most_read(draft: Draft) -> list[Claim]:
    cast = draft.scenario.principals
    views = [draft.estimate("views", each.id) for each in cast]
    first, *rivals = leaders(views)
    if len(cast) < 2 or rivals:
        return []
    slots = {"name": name(cast[first]), "views": draft.ranged(views[first])}
    return [draft.state("principals.most-read", **slots)]


def _voice(draft: Draft, side: str, group: Sequence[Principal]) -> Voice:
    speakers = []
    for each in group:
        persona = (Words(text=as_sentence(each.persona)),) if each.persona.strip() else ()
        said = draft.say(
            "principals.speaker", name=name(each), side=draft.say(f"side.{side}"), persona=persona
        )
        speakers.append(Row((name(each), persona), draft.claim(said, judgement_id(each))))
    quote = draft.quote(group[0])
    if quote is None:
        return Voice(side, speakers, None)
    if earlier := draft.quoted.get(quote.text):
        shown = draft.say("principals.as-above", names=earlier)
    else:
        draft.quoted[quote.text] = draft.names(group)
        shown = draft.in_quotes(quote)
    claim = draft.state("principals.passage", quote.passage, names=draft.names(group), quote=shown)
    return Voice(side, speakers, Row((shown,), claim))
