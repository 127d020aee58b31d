"""Rehearse a decision on a simulated society.

The names below are the public surface. Submodules are private, but for `parts`, `registry`,
`modules`, `reasoning` and the names in `social.__all__`.
"""

import os as _os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from folkmoot.api.actions import ActionPage, actions
    from folkmoot.api.costs import Cost, dry_run
    from folkmoot.api.debates import Minutes, mind_debate
    from folkmoot.api.doctor import Fitness, doctor
    from folkmoot.api.documents import EvidenceGraph, Reading, download, graph, read
    from folkmoot.api.forecasts.calibration import Calibration, backtest_cascades, calibrate
    from folkmoot.api.forecasts.messages import (
        MessageForecast,
        backtest_messages,
        forecast_messages,
    )
    from folkmoot.api.forecasts.network import backtest_network
    from folkmoot.api.forecasts.spread import SpreadForecast, backtest_spread, forecast_spread
    from folkmoot.api.forecasts.surveys import SurveyForecast, backtest_survey, forecast_survey
    from folkmoot.api.interviews import Interview, interview
    from folkmoot.api.lookups import Cast, cast, cite, principal_mind, search, verify
    from folkmoot.api.meanings import by_meaning
    from folkmoot.api.minds import (
        MindCheck,
        MindExplanation,
        MindRun,
        mind_check,
        mind_explain,
        mind_run,
        mind_schema,
    )
    from folkmoot.api.module_configs import (
        DraftConfig,
        ModuleTests,
        Validation,
        modules_config,
        modules_test,
        modules_validate,
    )
    from folkmoot.api.modules import (
        ModuleInfo,
        ModuleList,
        ModuleScan,
        NewModule,
        modules_info,
        modules_list,
        modules_new,
        modules_scan,
    )
    from folkmoot.api.panel import list_experts, query_expert, run_panel, validate_model
    from folkmoot.api.panel_review import review_study
    from folkmoot.api.questions import Answer, ask, write
    from folkmoot.api.reproduction import Reproduction, reproduce
    from folkmoot.api.social import (
        CaseRuling,
        MessageEvents,
        open_circle,
        social_check,
        social_events,
    )
    from folkmoot.api.social_bench import SocialBench, social_bench
    from folkmoot.api.stories import StoryAnswer, social_answer
    from folkmoot.api.studies import run, simulate
    from folkmoot.api.surveys import Survey, survey
    from folkmoot.api.variants import Variant
    from folkmoot.api.world_studies import simulate_world
    from folkmoot.backtest.result import Backtest
    from folkmoot.core.errors import FolkmootError, InputError, ModelError, PausedError
    from folkmoot.core.progress import Progress
    from folkmoot.core.statement import Statement
    from folkmoot.inquiry.counts import Filter
    from folkmoot.mcp.serving import serve_mcp
    from folkmoot.minds.files.loading import load_society
    from folkmoot.minds.mind import Mind
    from folkmoot.minds.society import Situation, Society
    from folkmoot.minds.trace import Tick, Trace
    from folkmoot.panel.model import ExpertOutput, ModelValidation, PanelModel
    from folkmoot.panel.review.model import Review
    from folkmoot.social.circle import Circle
    from folkmoot.social.messages import Draft, Message
    from folkmoot.social.rulings import Ruling
    from folkmoot.study.results import Results
    from folkmoot.study.worlds.results import WorldResults
    from folkmoot.web.serving import serve

__all__ = [
    "ActionPage",
    "Answer",
    "Backtest",
    "Calibration",
    "CaseRuling",
    "Cast",
    "Circle",
    "Cost",
    "Draft",
    "DraftConfig",
    "EvidenceGraph",
    "ExpertOutput",
    "Filter",
    "Fitness",
    "FolkmootError",
    "InputError",
    "Interview",
    "Message",
    "MessageEvents",
    "MessageForecast",
    "Mind",
    "MindCheck",
    "MindExplanation",
    "MindRun",
    "Minutes",
    "ModelError",
    "ModelValidation",
    "ModuleInfo",
    "ModuleList",
    "ModuleScan",
    "ModuleTests",
    "NewModule",
    "PanelModel",
    "PausedError",
    "Progress",
    "Reading",
    "Reproduction",
    "Results",
    "Review",
    "Ruling",
    "Situation",
    "SocialBench",
    "Society",
    "SpreadForecast",
    "Statement",
    "StoryAnswer",
    "Survey",
    "SurveyForecast",
    "Tick",
    "Trace",
    "Validation",
    "Variant",
    "WorldResults",
    "actions",
    "ask",
    "backtest_cascades",
    "backtest_messages",
    "backtest_network",
    "backtest_spread",
    "backtest_survey",
    "by_meaning",
    "calibrate",
    "cast",
    "cite",
    "doctor",
    "download",
    "dry_run",
    "forecast_messages",
    "forecast_spread",
    "forecast_survey",
    "graph",
    "interview",
    "list_experts",
    "load_society",
    "mind_check",
    "mind_debate",
    "mind_explain",
    "mind_run",
    "mind_schema",
    "modules_config",
    "modules_info",
    "modules_list",
    "modules_new",
    "modules_scan",
    "modules_test",
    "modules_validate",
    "open_circle",
    "principal_mind",
    "query_expert",
    "read",
    "reproduce",
    "review_study",
    "run",
    "run_panel",
    "search",
    "serve",
    "serve_mcp",
    "simulate",
    "simulate_world",
    "social_answer",
    "social_bench",
    "social_check",
    "social_events",
    "survey",
    "validate_model",
    "verify",
    "write",
]

# Imported at first use, so that `import folkmoot` itself costs nothing.
_HOMES = {
    "api.social": ("CaseRuling", "MessageEvents", "open_circle", "social_check", "social_events"),
    "social": ("Circle", "Draft", "Message", "Ruling"),
    "backtest.result": ("Backtest",),
    "api.forecasts.calibration": ("Calibration", "backtest_cascades", "calibrate"),
    "api.forecasts.network": ("backtest_network",),
    "api.forecasts.spread": ("SpreadForecast", "backtest_spread", "forecast_spread"),
    "api.forecasts.messages": ("MessageForecast", "backtest_messages", "forecast_messages"),
    "api.stories": ("StoryAnswer", "social_answer"),
    "api.social_bench": ("SocialBench", "social_bench"),
    "api.documents": ("EvidenceGraph", "Reading", "download", "graph", "read"),
    "api.lookups": ("Cast", "cast", "cite", "principal_mind", "search", "verify"),
    "api.studies": ("run", "simulate"),
    "api.reproduction": ("Reproduction", "reproduce"),
    "api.panel": ("list_experts", "query_expert", "run_panel", "validate_model"),
    "panel.model": ("ExpertOutput", "ModelValidation", "PanelModel"),
    "api.panel_review": ("review_study",),
    "panel.review.model": ("Review",),
    "api.variants": ("Variant",),
    "api.costs": ("Cost", "dry_run"),
    "api.debates": ("Minutes", "mind_debate"),
    "api.doctor": ("Fitness", "doctor"),
    "api.interviews": ("Interview", "interview"),
    "api.forecasts.surveys": ("SurveyForecast", "backtest_survey", "forecast_survey"),
    "api.surveys": ("Survey", "survey"),
    "api.questions": ("Answer", "ask", "write"),
    "api.actions": ("ActionPage", "actions"),
    "api.minds": (
        "MindCheck",
        "MindExplanation",
        "MindRun",
        "mind_check",
        "mind_explain",
        "mind_run",
        "mind_schema",
    ),
    "minds.files.loading": ("load_society",),
    "minds.mind": ("Mind",),
    "minds.society": ("Situation", "Society"),
    "minds.trace": ("Tick", "Trace"),
    "api.modules": (
        "ModuleInfo",
        "ModuleList",
        "ModuleScan",
        "NewModule",
        "modules_info",
        "modules_list",
        "modules_new",
        "modules_scan",
    ),
    "api.module_configs": (
        "DraftConfig",
        "ModuleTests",
        "Validation",
        "modules_config",
        "modules_test",
        "modules_validate",
    ),
    "mcp.serving": ("serve_mcp",),
    "web.serving": ("serve",),
    "api.meanings": ("by_meaning",),
    "inquiry.counts": ("Filter",),
    "core.errors": ("FolkmootError", "InputError", "ModelError", "PausedError"),
    "core.progress": ("Progress",),
    "core.statement": ("Statement",),
    "study.results": ("Results",),
    "study.worlds.results": ("WorldResults",),
    "api.world_studies": ("simulate_world",),
}

# ONNX Runtime and the model hub's client report their use to their makers unless these are set
# when they load. Here they come before every use, in workers too.
_os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"folkmoot.{home}"), name)
        if name in ("modules", "registry"):
            return import_module(f"folkmoot.{name}")
        raise AttributeError(f"module 'folkmoot' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
