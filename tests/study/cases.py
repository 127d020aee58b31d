"""A small invented dispute about a ferry, with its document, in English or Chinese."""

from folkmoot.core.graph import Graph
from folkmoot.core.statement import Document, Passage
from folkmoot.report.write import write_report
from folkmoot.store.evidence import EvidenceStore
from folkmoot.store.usage import Usage
from folkmoot.study.running import run_study
from folkmoot.worlds.platforms.scenario import Scenario
from folkmoot.worlds.platforms.scenario_file import dump_scenario

ENGLISH = {
    "question": "How will the island react if the night ferry stops?",
    "proposal": "The night ferry should stop running.",
    "passages": [
        "The harbour board will stop the night ferry in March.",
        "Ines Varga, who chairs the board, said that the savings would pay for 4 more day boats.",
        "The Nurses' Union warned that late shifts would have no way home.",
        "The Coastguard has been told of the plan.",
    ],
    "principals": ["Ines Varga", "Nurses' Union", "Coastguard", "Taxi owners"],
    "personas": [
        "Chairs the harbour board.",
        "Speaks for hospital staff.",
        "",
        "Run boats for hire",
    ],
    "segments": ["Day commuters", "Night workers", "Other islanders"],
    "why": [
        "They would gain boats.",
        "They would lose their way home.",
        "Little changes for them.",
    ],
    "narratives": ["More day boats", "No way home", "A slippery slope"],
    "spans": ["the savings would pay for 4 more day boats", "late shifts would have no way home"],
    "assumed": "The weekend boats will be next.",
    "event": "A nurse is stranded on the pier.",
}
CHINESE = {
    "question": "夜间渡轮停航后，岛上居民会有什么反应？",
    "proposal": "夜间渡轮应当停航。",
    "passages": [
        "港务局决定从三月起停开夜间渡轮。",
        "局长林云表示，省下的经费可以增开4班日间船。",
        "护士工会警告说，上晚班的人将无法回家。",
        "海巡队已经获知这项计划。",
    ],
    "principals": ["林云", "护士工会", "海巡队", "水上出租船业者"],
    "personas": ["港务局局长。", "代表医院员工。", "", "经营包船生意"],
    "segments": ["日间通勤者", "夜班工作者", "其他岛民"],
    "why": ["他们能多几班船可坐。", "他们下班后将无船可坐。", "这件事对他们影响不大。"],
    "narratives": ["增开日间船", "回不了家", "得寸进尺"],
    "spans": ["省下的经费可以增开4班日间船", "上晚班的人将无法回家"],
    "assumed": "下一个被砍的就是周末班次。",
    "event": "一名护士被困在码头。",
}


def document(words=ENGLISH, language="en", name="notice.pdf", unread_pages=()):
    text, passages = "", []
    for n, sentence in enumerate(words["passages"]):
        span = len(text), len(text) + len(sentence)
        passages.append(Passage(f"src-{n}", name, n + 1, *span, n, "prose", sentence))
        text += sentence + "\n\n"
    return Document(name, text, language, tuple(passages), unread_pages)


def scenario(words=ENGLISH, language="en", leanings=(0.5, -0.6, 0.25), repeats=20, **changes):
    def principal(n, id, stance, cites, narrative):
        play = {"move": "post", "serves": {"persuade": 0.9}, "narrative": narrative}
        about = {"name": words["principals"][n], "persona": words["personas"][n]}
        return about | {"id": id, "stance": stance, "cites": cites, "playbook": [play]}

    def segment(n, id, share, doubt, concerns, **more):
        about = {"name": words["segments"][n], "why": words["why"][n], "leaning": leanings[n]}
        return about | {"id": id, "share": share, "doubt": doubt, "concerns": concerns, **more}

    def narrative(n, id, stance, appeal, cites):
        about = {"name": words["narratives"][n], "text": [*words["spans"], words["assumed"]][n]}
        return about | {"id": id, "stance": stance, "appeal": appeal, "cites": cites}

    tables = {
        "question": words["question"],
        "language": language,
        "proposal": words["proposal"],
        "proposal_cites": ["src-0"],
        "size": {"crowd": 300, "rounds": 24, "repeats": repeats},
        "concerns": [{"id": c, "name": c, "want": "w", "fear": "f"} for c in ("day", "night")],
        "segments": [
            segment(0, "commuters", 3, 0.03, {"day": 1}, cites=["src-1"]),
            segment(1, "night", 2, 0.03, {"night": 1}, cites=["src-2"], voiced=True),
            segment(2, "others", 5, 0.2, {"day": 0.5, "night": 0.5}),
        ],
        "narratives": [
            narrative(0, "boats", 0.8, {"day": 0.9, "night": -0.3}, ["src-1"]),
            narrative(1, "home", -0.8, {"night": 0.9}, ["src-2"]),
            narrative(2, "slope", -0.4, {"night": 0.3}, []),
        ],
        "principals": [
            principal(0, "varga", 0.9, ["src-1", "src-0"], "boats") | {"following": 0.3},
            principal(1, "union", -0.8, ["src-2"], "home") | {"following": 0.1},
            principal(2, "coastguard", 0.1, ["src-3"], "boats"),
            principal(3, "taxis", 0.5, [], "boats"),
        ],
        "posts": [{"author": "varga", "narrative": "boats"}],
        "events": [{"round": 5, "text": words["event"], "narrative": "home"}],
    }
    return Scenario.model_validate(tables | changes)


def publish(folder, case, documents=(), model="local", mock=False, usage=None):
    folder.mkdir(exist_ok=True)
    (folder / "scenario.toml").write_text(dump_scenario(case), encoding="utf-8")
    if documents:
        with EvidenceStore(folder / "evidence.db") as evidence:
            evidence.save(documents, Graph((), (), ()), (), {})
    run_study(folder, case)
    return write_report(folder, model=model, mock=mock, usage=usage or Usage())


def snapshot(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): (p.read_bytes(), p.stat().st_mtime_ns) for p in files}
