"""Polls of an invented town, where the old like every service more than the young do."""

import numpy as np
from scipy.special import ndtr

SCALE = ["Very good", "Fairly good", "Fairly bad", "Very bad"]
SERVICES = ["buses", "parks", "schools", "roads", "clinics", "libraries", "markets", "ferries"]
SHIFTS = {"all": 0, "age=18-29": -0.5, "age=65+": 0.5, "gender=Female": 0.3, "Zone 4": -0.6}


def rating(service):
    return f"How would you rate each of these? The {service}"


def shares_at(place):
    return np.diff([0, *ndtr(place - np.array([0.9, 0, -0.9])), 1]).round(4).tolist()


def poll(question, options, shares, id=None):
    segments = {name: {"n": 800, "shares": each} for name, each in shares.items()}
    return {"id": id or question, "question": question, "options": options, "segments": segments}


def ratings(level=-0.8):
    return [
        poll(
            rating(service),
            SCALE,
            {name: shares_at(level + 0.05 * at + shift) for name, shift in SHIFTS.items()},
            id=service,
        )
        for at, service in enumerate(SERVICES)
    ]


def distance(ours, real):
    return np.abs(np.subtract(ours, real)).sum() / 2
