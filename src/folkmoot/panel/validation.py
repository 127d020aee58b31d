"""Whether a model, from this panel or another, has the shape that its readers expect."""

import json
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import datetime
from math import prod
from typing import Any, get_args

from pydantic import ValidationError

from folkmoot.panel.claims.trials import digest_of, verdict_by_numbers
from folkmoot.panel.model import EXPERT_LISTS, EXPERTS, Checks, Claim, Layer, ModelValidation

MANY_CONFLICTS, MANY_OPEN, LOW_CONFIDENCE = 12, 5, 0.5


def validate(text: str, experts: Collection[str]) -> ModelValidation:
    try:
        model = json.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        return _refused(f"The model is not JSON: {error}.")
    if not isinstance(model, dict):
        return _refused("The model is not a JSON object.")
    outputs = _objects(model.get("agentOutputs"))
    types = [str(each.get("agentType")) for each in outputs]
    faults = {
        "has_all_agents": [f"The expert {n} has no output." for n in EXPERTS if n not in types],
        "has_structure": list(_structure(model.get("structure"))),
        "has_hypothesis": list(_hypothesis(model.get("hypothesis"))),
        "has_metadata": list(_metadata(model.get("metadata"))),
        "agent_types_are_valid": [
            f'The agentType "{name}" is no expert.' for name in types if name not in experts
        ],
    }
    issues = [
        *(fault for found in faults.values() for fault in found),
        *(f"The expert {name} has {n} outputs." for name, n in Counter(types).items() if n > 1),
        *(fault for each in outputs for fault in _output(each)),
        *_conflicts(model.get("conflicts")),
        *_claims(model.get("claims")),
    ]
    return ModelValidation(
        is_valid=not issues,
        checks=Checks(**{name: not found for name, found in faults.items()}),
        issues=issues,
        warnings=list(_warnings(model)),
    )


def _refused(issue: str) -> ModelValidation:
    checks = Checks(**dict.fromkeys(Checks.model_fields, False))
    return ModelValidation(is_valid=False, checks=checks, issues=[issue], warnings=[])


def _objects(given: object) -> list[dict[str, Any]]:
    return [each for each in given if isinstance(each, dict)] if isinstance(given, list) else []


def _is_number(given: object) -> bool:
    return type(given) in (int, float)


def _structure(given: object) -> Iterator[str]:
    if not isinstance(given, dict):
        yield "The model has no structure."
        return
    layers = get_args(Layer)
    yield from (f"structure.{name} is missing or empty." for name in layers if not given.get(name))
    yield from (
        f"structure.{key} is none of the nine layers." for key in given if key not in layers
    )


def _hypothesis(given: object) -> Iterator[str]:
    if not isinstance(given, dict):
        yield "The model has no hypothesis."
        return
    for part in ("assumptions", "constraints", "goals"):
        texts = given.get(part, [])
        if not isinstance(texts, list) or not all(isinstance(each, str) for each in texts):
            yield f"hypothesis.{part} is not a list of texts."
        elif not texts and part != "constraints":
            yield f"hypothesis.{part} is missing or empty."


def _metadata(given: object) -> Iterator[str]:
    if not isinstance(given, dict):
        yield "The model has no metadata."
        return
    if not (_is_number(given.get("iterations")) and given["iterations"] >= 1):
        yield "metadata.iterations is not a number of 1 or more."
    if not (_is_number(given.get("confidence")) and 0 <= given["confidence"] <= 1):
        yield "metadata.confidence is not a number from 0 to 1."
    try:
        datetime.fromisoformat(given["generatedAt"])
    except (KeyError, TypeError, ValueError):
        yield "metadata.generatedAt is not a time in ISO 8601."


def _output(given: dict[str, Any]) -> Iterator[str]:
    name = given.get("agentType")
    if not (isinstance(given.get("conclusion"), str) and given["conclusion"].strip()):
        yield f"The expert {name} has no conclusion."
    for field in EXPERT_LISTS:
        if not isinstance(given.get(field), list):
            yield f"The expert {name} has no list of {field}."


def _conflicts(given: object) -> Iterator[str]:
    if not isinstance(given, list):
        yield "The model has no list of conflicts."
        return
    for at, conflict in enumerate(given):
        for field in ("type", "description", "severity", "resolution"):
            if not (isinstance(conflict, dict) and conflict.get(field)):
                yield f"conflicts[{at}] has no {field}."


def _claims(given: object) -> Iterator[str]:
    for at, fields in enumerate(_objects(given)):
        try:
            claim = Claim.model_validate(fields)
        except ValidationError as error:
            fault = error.errors()[0]
            yield f"claims[{at}].{'.'.join(map(str, fault['loc']))}: {fault['msg']}."
            continue
        if claim.trial and claim.digest != digest_of(claim.text, claim.trial):
            yield f"The claim {claim.id} was changed after it was frozen."
        elif claim.verdict.replace("assumed", "holds") != (
            verdict_by_numbers(claim.trial, claim.effect)
            if claim.trial and claim.effect
            else "untestable"
        ):
            yield f"The verdict of the claim {claim.id} does not follow from its numbers."


def _is_its_product(confidence: Any, terms: object) -> bool:
    """Another panel's model has no terms, and so nothing to disagree with."""
    if not (isinstance(terms, dict) and terms):
        return True
    shares = all(_is_number(each) and 0 <= each <= 1 for each in (confidence, *terms.values()))
    return shares and bool(abs(confidence - prod(terms.values())) < 0.01)


def _warnings(model: dict[str, Any]) -> Iterator[str]:
    conflicts = _objects(model.get("conflicts"))
    unsettled = [each for each in conflicts if each.get("open", True)]
    if len(conflicts) > MANY_CONFLICTS or len(unsettled) > MANY_OPEN:
        yield f"There are many conflicts: {len(conflicts)}, of which {len(unsettled)} are open."
    if isinstance(metadata := model.get("metadata"), dict):
        if _is_number(metadata.get("confidence")) and metadata["confidence"] < LOW_CONFIDENCE:
            yield f"The confidence is low: {metadata['confidence']}."
        if not _is_its_product(metadata.get("confidence"), metadata.get("confidenceTerms")):
            yield "The confidence is not the product of its terms."
        if metadata.get("mock"):
            yield "The model was made by the mock back end, which understands no meaning."
