"""The graph of a real study. What the canvas holds is read from Cytoscape, which draws it."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.studies.driving import Study
from tests.workbench.pages import assert_accessible

CY = "document.querySelector('.graph-canvas')?._cyreg?.cy"
_STILL = (
    "!document.querySelector('.graph-picture[aria-busy=true]')"
    " && !cy.animated() && cy.nodes(':animated').empty()"
)
MAYOR = "Helen Okafor"
SCRIPT = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def study(server):
    return Study(server.admin, crowd=2000, rounds=12).cast().run()


def drawn_ties(study):
    """The page asks for the commonest thirty."""
    return study.get("/overlay", limit=30)


def opened(page, study, step="evidence"):
    page.goto(f"{study.path}/{step}?layout=graph")
    page.locator(".graph-name").first.wait_for()
    if step == "run":
        until(page, "cy.edges('[origin = \"simulated\"]').nonempty()")
    return page.locator(".graph")


def drawn(page, expression):
    return page.evaluate(f"() => {{ const cy = {CY}; return {expression}; }}")


def until(page, expression):
    """The page's policy forbids the `eval` that Playwright's own polling needs."""
    for _ in range(1200):
        if drawn(page, f"cy && ({expression}) && {_STILL}"):
            return
        page.wait_for_timeout(100)
    raise AssertionError(f"never: {expression}")


def places(page):
    """Of each node, on the screen, once nothing moves."""
    until(page, "true")
    return drawn(page, "Object.fromEntries(cy.nodes().map(n => [n.id(), n.renderedPosition()]))")


def click_at(page, place):
    page.locator(".graph-canvas").click(position=place)


def add_segment(study, name):
    segments = study.get("/scenario")["scenario"]["segments"]
    segments[0]["share"] /= 2
    study.edit(segments=[*segments, {"id": "", "name": name, "share": segments[0]["share"]}])


def test_origins_differ_in_shape_and_line_and_can_be_filtered(page, study):
    graph, view, overlay = opened(page, study, "run"), study.get("/graph"), drawn_ties(study)
    shapes = drawn(page, "Object.fromEntries(cy.nodes().map(n => [n.id(), n.style('shape')]))")
    pairs = {(node["origin"], shapes[node["id"]]) for node in view["nodes"] + overlay["nodes"]}
    assert len(pairs) == len(dict(pairs)) == len({shape for _, shape in pairs}) >= 2
    look = "[e.data('origin'), e.style('line-dash-pattern')]"
    dashes = {tuple(each) for each in drawn(page, f"cy.edges().map(e => {look})")}
    assert len(dashes) == len(dict(dashes)) == len({dash for _, dash in dashes}) == 2

    graph.get_by_role("checkbox", name="Inferred").uncheck()
    graph.get_by_role("checkbox", name="Simulated").uncheck()
    until(page, "cy.edges().empty()")
    assert set(places(page)) == {n["id"] for n in view["nodes"] if n["origin"] == "source"}
    graph.get_by_role("checkbox", name="Source").uncheck()
    page.reload()
    expect(graph.get_by_text("Nothing in the graph has these origins")).to_be_visible()
    graph.get_by_role("checkbox", name="Simulated").check()
    until(page, "cy.edges().nonempty()")
    tied = {edge[end] for edge in overlay["edges"] for end in ("source", "target")}
    assert set(places(page)) == tied


def test_self_loops_are_one_line_whose_details_list_them_all(page, study):
    graph = opened(page, study, "run")
    loops = [edge for edge in drawn_ties(study)["edges"] if edge["source"] == edge["target"]]
    ends = [edge["source"] for edge in loops]
    busiest = max(ends, key=ends.count)
    assert ends.count(busiest) > 1
    assert sorted(drawn(page, "cy.edges(':loop').map(e => e.data('source'))")) == sorted(set(ends))

    click_at(page, places(page)[busiest])
    graph.get_by_role("button", name=re.compile(r"\+\d itself")).click()
    actions = graph.get_by_role("button", name="See the actions")
    expect(actions).to_have_count(ends.count(busiest))
    assert_accessible(page)
    actions.first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Simulated")


def test_the_mouse_opens_an_edge_and_labels_name_the_relations(page, study):
    graph = opened(page, study)
    expect(graph.locator(".graph-relation")).to_have_count(0)
    graph.get_by_label("Relation labels").check()
    expect(graph.locator(".graph-relation", has_text="against").first).to_be_visible()

    view = study.get("/graph")
    names = {node["id"]: node["label"] for node in view["nodes"]}
    edge = next(each for each in view["edges"] if each["type"] == "member_of")
    start, end = places(page)[edge["source"]], places(page)[edge["target"]]
    click_at(page, {axis: 0.7 * end[axis] + 0.3 * start[axis] for axis in "xy"})
    details = graph.get_by_role("region", name=f"{names[edge['source']]} → {names[edge['target']]}")
    details.get_by_role("button", name="Citation 1").click()
    passage = study.get("/cite", id=edge["cites"][0])["text"]
    expect(page.get_by_role("dialog")).to_contain_text(passage)


def test_the_keyboard_reaches_the_same_details(page, study):
    graph, keys = opened(page, study), page.keyboard
    search = graph.get_by_role("searchbox")
    search.fill("ＯＫÁFOR  helen")
    expect(graph.get_by_role("heading", name="1 match")).to_be_visible()
    expect(graph.locator(".graph-name:not(.faint)")).to_have_text([MAYOR])
    expect(graph.locator(".graph-canvas")).not_to_have_css("opacity", "1")
    assert_accessible(page)
    keys.press("Enter")
    expect(graph.get_by_role("heading", name=MAYOR)).to_be_focused()
    assert_accessible(page)
    for name in ("Close", "Interview", "Citation 1"):
        keys.press("Tab")
        expect(graph.get_by_role("button", name=name)).to_be_focused()
    keys.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("Okafor")
    keys.press("Escape")
    expect(graph.get_by_role("button", name="Citation 1")).to_be_focused()
    keys.press("Escape")
    expect(search).to_be_focused()
    keys.press("Escape")
    expect(graph.get_by_role("region")).to_have_count(0)

    graph.get_by_role("button", name="List").press("Enter")
    expect(graph.get_by_role("listitem")).to_have_count(len(study.get("/graph")["nodes"]))
    keys.press("Escape")
    until(page, "true")
    picture = graph.get_by_role("img")
    picture.press("+")
    zoom, across = drawn(page, "[cy.zoom(), cy.pan().x]")
    picture.press("ArrowLeft")
    assert drawn(page, "cy.pan().x") > across
    picture.press("-")
    assert drawn(page, "cy.zoom()") < zoom


def test_it_grows_in_place_and_a_name_stays_text(page, server):
    study = Study(server.admin).cast()
    graph = opened(page, study)
    graph.get_by_role("button", name="Zoom out").click()
    before = places(page)
    add_segment(study, SCRIPT)
    until(page, f"cy.nodes().length > {len(before)}")
    after = places(page)
    assert {id: after[id] for id in before} == before

    page.get_by_role("button", name="中文").click()
    (new,) = set(after) - set(before)
    click_at(page, after[new])
    expect(graph.get_by_role("region", name=SCRIPT)).to_contain_text("没有原文支持")
    expect(graph.locator(".graph-name.strong")).to_have_text(SCRIPT)
    expect(graph.locator("img")).to_have_count(0)
    page.set_viewport_size({"width": 800, "height": 900})
    assert_accessible(page)


def test_a_sketch_offers_no_citation_that_would_not_open(page, study):
    sketch = study.get("/graph") | {"complete": False}
    page.route(f"**/api/v1{study.path}/graph*", lambda route: route.fulfill(json=sketch))
    graph = opened(page, study)
    graph.get_by_role("searchbox").fill(MAYOR)
    page.keyboard.press("Enter")
    expect(graph.get_by_text("Citations open once the reading is finished.")).to_be_visible()
    expect(graph.get_by_role("button", name="Citation 1")).to_have_count(0)
