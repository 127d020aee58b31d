"""Live scenarios, and ways to run them against the scripted server."""

from folkmoot.core.roles.performer import MOST_VOICES
from folkmoot.study.running import run_study
from folkmoot.worlds.platforms.live.direction import Direction
from folkmoot.worlds.platforms.live.run import LiveRun
from tests.chat.matter import chat
from tests.chat.server import Says
from tests.platforms.scenarios import replaced, town
from tests.study.cases import scenario


def ferry(*words, repeats=1, rounds=24, crowd=300, **tables):
    size = {"crowd": crowd, "rounds": rounds, "repeats": repeats}
    return scenario(*words, voice="live", size=size, **tables)


def crowded_town(principals, crowd=1000, rounds=24, **settings):
    """The bundled example, with its principals copied until there are enough."""
    base = town(crowd, rounds, **settings)
    cast = [each.model_dump() for each in base.principals]
    for number in range(len(cast), principals):
        model = base.principals[number % len(base.principals)].model_dump()
        copy = {"id": f"copy-{number}", "name": f"{model['name']} {number}"}
        cast.append(model | copy | {"following": model["following"] / 4})
    return replaced(
        base, voice="live", principals=cast, size=base.size.model_dump() | {"repeats": 1}
    )


def played(case, repeat=0, ledger=None, voices=MOST_VOICES, watch=None):
    with chat(ledger=ledger) as backend:
        direction = Direction(case, repeat, backend.performer, voices)
        run = LiveRun(case, repeat, direction, log=True, watch=watch)
        run.play_until(case.size.rounds)
    return run


def studied(folder, case, ledger=None, spec="openai:scripted", progress=None):
    with chat(spec, ledger) as backend:
        return run_study(folder, case, backend=backend, progress=progress)


def turn_calls(server):
    return [call for call in server.calls if call.data["task"] == "take_turns"]


def names(call):
    return [voice["name"] for voice in call.data["voices"].values()]


def directing(move_of):
    """A server's script that lays `move_of(name, data)` over each voice's usual move."""

    def script(call):
        if call.data["task"] != "take_turns":
            return None
        usual, voices = call.answer(), call.data["voices"]
        return Says({key: usual[key] | move_of(voices[key]["name"], call.data) for key in voices})

    return script
