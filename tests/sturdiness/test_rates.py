import time

import pytest

from tests.web.hosting import TOKEN, Server


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = ("--requests-per-minute", 30, "--failed-sign-ins", 3)
    with Server(tmp_path_factory.mktemp("rates") / "home", *limits) as running:
        yield running


def test_one_user_is_held_back_for_the_time_told_and_others_are_not(server):
    eager, other = server.user("eager"), server.user("other")
    replies = (eager.get("/session") for _ in range(300))
    allowed, refusal = next((n, each) for n, each in enumerate(replies) if each.status_code != 200)
    assert allowed >= 30
    assert (refusal.status_code, refusal.json()["code"]) == (429, "rate")
    assert other.get("/session").status_code == 200
    time.sleep(int(refusal.headers["Retry-After"]))
    assert eager.get("/session").status_code == 200


def test_guessing_is_slowed_and_signs_nobody_out(server):
    def sign_in(client, token):
        return client.post("/session", json={"token": token})

    browser, stale, guesser = server.client(None), server.client("stale"), server.client(None)
    assert sign_in(browser, TOKEN).status_code == 200
    assert {stale.get("/session").status_code for _ in range(5)} == {401}
    assert server.client("guess").get("/session").status_code == 401
    assert sign_in(guesser, "another guess").status_code == 401

    for refusal in (sign_in(guesser, TOKEN), server.admin.get("/session")):
        assert (refusal.status_code, refusal.json()["code"]) == (429, "sign_ins")
        assert 1 <= int(refusal.headers["Retry-After"]) <= 20
    assert browser.get("/session").status_code == 200
