"""The parts that step crowds."""

from functools import cache
from operator import itemgetter

from benchmarks.speed.children import SCENARIO, folkmoot, probe
from benchmarks.speed.environments import MESA, OASIS
from benchmarks.speed.tables import Goal, Table

_TIMES_MESA = {10_000: 25, 100_000: 40}
_MESA_STEPS = 200_000
_OASIS_AGENTS = 1_000
_rate = itemgetter("rate")


@cache
def _best(name, people, passes):
    return max(probe(name, people, passes), key=_rate)


def _simulate(people, repeats, *more):
    size = ("--crowd", people, "--rounds", 72, "--repeats", repeats)
    return folkmoot("simulate", SCENARIO, "--out", "study", "--json", *size, *more)


@cache
def _warm_up():
    _simulate(100, 2, "--workers", 1)


def against_mesa(options):
    head = ("agents", "subject", "follows", "posts read a step", "agent-steps a second", "ratio")
    table = Table("The crowd step against Mesa, on one core", head)
    for people in (10_000,) if options.quick else _TIMES_MESA:
        rounds = 2 if options.quick else _MESA_STEPS // people
        theirs = max(MESA.run(people, rounds, options.passes), key=_rate)
        usual, full = (_best(name, people, options.passes) for name in ("step", "full_step"))
        needed = _TIMES_MESA[people]
        goal = Goal(f"{needed} or more", usual["rate"] >= needed * theirs["rate"])
        for subject, step in {
            f"the reference model in Mesa {theirs['version']}": theirs,
            "Folkmoot, as it runs": usual,
            "Folkmoot, like for like": full,
        }.items():
            work = (f"{step['follows']:.1f}", f"{step['read']:.1f}")
            speed = (f"{step['rate']:,.0f}", f"{step['rate'] / theirs['rate']:.1f}")
            table.add(f"{people:,}", subject, *work, *speed, goal=goal if step is usual else None)
    return table


def against_oasis(options):
    people = 200 if options.quick else _OASIS_AGENTS
    theirs = max(OASIS.run(people, 2, options.passes), key=_rate)
    head = ("subject", "agents", "agent-steps a second", "ratio")
    table = Table("The crowd step against OASIS's platform, on one core", head)
    for subject, agents, step in (
        (f"OASIS {theirs['version']}, refresh and like, with no model", people, theirs),
        ("Folkmoot, as it runs", 10_000, _best("step", 10_000, options.passes)),
        ("Folkmoot, like for like", 10_000, _best("full_step", 10_000, options.passes)),
    ):
        ratio = step["rate"] / theirs["rate"]
        table.add(subject, f"{agents:,}", f"{step['rate']:,.0f}", f"{ratio:,.0f}")
    return table


def growth(options):
    people = 10_000 if options.quick else 100_000
    small, large = _best("step", people, options.passes), _best("step", 10 * people, 1)
    ratio = small["rate"] / large["rate"]
    table = Table("One agent-step as the crowd grows, on one core", ("people", "ns", "ratio"))
    table.add(f"{people:,}", f"{1e9 / small['rate']:.0f}", "1.00")
    cells = (f"{10 * people:,}", f"{1e9 / large['rate']:.0f}", f"{ratio:.2f}")
    table.add(*cells, goal=Goal("2 or less", ratio <= 2))
    return table


def million(options):
    _warm_up()
    head = ("people", "agent-steps", "stepping, s", "whole command, s", "peak, GB")
    table = Table("One run of 72 rounds with its network, log and report, on two cores", head)
    for people in (1_000_000, 10_000_000)[: 1 + options.ten_million]:
        size = people // 50 if options.quick else people
        cost = _simulate(size, 1)
        goal = Goal("under 16 GB", cost.gigabytes < 16)
        if people == 1_000_000:
            goal = Goal("under 60 s and 1.5 GB", cost.seconds < 60 and cost.gigabytes < 1.5)
        seconds = (f"{cost.json['seconds']['simulate']:.1f}", f"{cost.seconds:.1f}")
        steps = f"{cost.json['agent_steps']:,}"
        table.add(f"{size:,}", steps, *seconds, f"{cost.gigabytes:.2f}", goal=goal)
    return table


def workers(options):
    _warm_up()
    people, repeats = (10_000, 20) if options.quick else (30_000, 100)
    few, one, two = (
        _simulate(people, count, "--workers", processes)
        for count, processes in ((repeats // 10, 1), (repeats, 1), (repeats, 2))
    )
    head = ("measure", "from", "to", "ratio")
    table = Table(f"Workers and repeats, with {people:,} people", head)
    alone, shared = (cost.json["seconds"]["simulate"] for cost in (one, two))
    for name, before, after, goal in (
        ("stepping", alone, shared, Goal("1.7 or more", alone >= 1.7 * shared)),
        ("the whole command", one.seconds, two.seconds, None),
    ):
        cells = (f"{before:.1f} s", f"{after:.1f} s", f"{before / after:.2f}")
        table.add(f"from one worker to two, {repeats} repeats: {name}", *cells, goal=goal)
    grown = one.gigabytes / few.gigabytes
    cells = (f"{few.gigabytes:.2f} GB", f"{one.gigabytes:.2f} GB", f"{grown:.2f}")
    name = f"from {repeats // 10} repeats to {repeats}, one worker: peak memory"
    table.add(name, *cells, goal=Goal("1.1 or less", grown <= 1.1))
    return table


def logging(options):
    table = Table("The log of one run, on one core", ("people", "rows", "run", "seconds", "added"))
    for people in (10_000,) if options.quick else (10_000, 100_000):
        passes = probe("logging", people, options.passes)
        best = (min(p[key] for p in passes) for key in ("plain", "kept", "written"))
        plain, kept, written = best
        size = (f"{people:,}", f"{passes[0]['rows']:,}")
        table.add(*size, "with no log", f"{plain:.3f}", "")
        table.add(*size, "with the log in memory", f"{kept:.3f}", f"{kept / plain - 1:.0%}")
        cells = (f"{written:.3f}", f"{written / plain - 1:.0%}")
        goal = Goal("under 15%", written < 1.15 * plain)
        table.add(*size, "with the log written as Parquet", *cells, goal=goal)
    return table
