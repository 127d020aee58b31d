"""What one live run costs with 10, 40 and 100 principals.

    python benchmarks/live_voices.py

The server is the tests' scripted one, on loopback and in this process. It picks moves by a hash
and counts four bytes as a token, so this measures the machinery and says nothing of any model.
"""

import argparse
import os
import sys
import time
import zlib
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from folkmoot.core.roles.performer import MOST_VOICES
from folkmoot.store.ledger import Ledger
from tests.chat.server import Says, ScriptedServer
from tests.live.stage import crowded_town, played


def misbehaviour(latency, fault_rate):
    """Each call takes `latency` seconds, and a share of them gives an answer of no use."""

    def script(call):
        time.sleep(latency)
        request = f"{call.prompt}{call.body['seed']}".encode()
        return (
            Says("The model is overloaded.") if zlib.crc32(request) < fault_rate * 2**32 else None
        )

    return script


def measure(label, case, script=None, voices=MOST_VOICES):
    ledger = Ledger(None)
    with ScriptedServer(script) as server:
        os.environ.update(server.environment)
        started = time.perf_counter()
        outcome = played(case, ledger=ledger, voices=voices).outcome()
        seconds = time.perf_counter() - started
    usage = ledger.usage
    cells = (
        len(case.principals),
        label,
        f"{seconds:.1f}",
        outcome.voiced_turns,
        usage.calls,
        f"{usage.input_tokens:,}",
        f"{usage.output_tokens:,}",
        f"{outcome.failed_turns / outcome.voiced_turns:.1%}",
    )
    return "| " + " | ".join(map(str, cells)) + " |"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--principals", type=int, nargs="+", default=[10, 40, 100])
    parser.add_argument("--crowd", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=24)
    parser.add_argument("--latency", type=float, default=0.5, help="seconds for each call")
    parser.add_argument("--fault-rate", type=float, default=0.2)
    options = parser.parse_args()

    measure("warm-up", crowded_town(5, 100, 4))
    print(f"One run of {options.rounds} rounds with a crowd of {options.crowd:,}.\n")
    print(
        "| principals | server | seconds | turns | calls | tokens in | tokens out | failed turns |"
    )
    print("| --- " * 8 + "|")
    faulty = f"{options.latency} s, {options.fault_rate:.0%} unusable"
    for principals in options.principals:
        case = crowded_town(principals, options.crowd, options.rounds)
        print(measure("clean", case))
        print(measure("clean, one voice a call", case, voices=1))
        print(measure(faulty, case, misbehaviour(options.latency, options.fault_rate)), flush=True)


if __name__ == "__main__":
    main()
