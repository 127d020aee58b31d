from playwright.sync_api import expect

from tests.web.hosting import Server
from tests.workbench.pages import signed_in, watched


def test_the_pages_wait_out_the_rate_limit(browser, tmp_path):
    with (
        Server(tmp_path / "home", "--requests-per-minute", 20) as server,
        watched(browser, server) as context,
    ):
        page = signed_in(context, server)
        refused = []

        def repeat_until_refused(route):
            while (reply := route.fetch()).status != 429:
                pass
            route.fulfill(response=reply)

        page.route("**/api/v1/session", repeat_until_refused, times=1)
        page.on("response", lambda reply: reply.status == 429 and refused.append(reply.url))
        page.goto("/studies/new")
        expect(page.get_by_role("heading", name="New study")).to_be_visible()
        expect(page.get_by_role("alert")).to_have_count(0)
        assert refused
