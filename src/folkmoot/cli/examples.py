"""The examples that end each command's help. A line fits a terminal of 80 columns."""

import re

_LINES = r"""
run notice.pdf --ask "How will residents react?" --out study
run 方案.docx --ask "市民会如何看待地铁涨价？" --out 地铁
run recall.md --ask "Which statement should we publish?" \
    --out recall --variant apology=@apology.txt --variant denial=@denial.txt
simulate study/scenario.toml --out study --repeats 400
simulate init_config.json --steps 40 --repeats 10 --out trial
read notice.pdf
graph notice.pdf minutes.docx
cast study
interview study "Helen Marsh" "Why did you post that?"
survey study "Do you trust the council?" --option Yes --option No
ask study "Which group objects most, and why?"
write study --model ollama:my-model
review study
cite study "sim 1"
search study "opening hours"
actions study --move reply --to "Helen Marsh" --limit 20
verify study
forecast spread posts.jsonl --observed 60 --horizon 1440
forecast messages headlines.csv --history past_tests.csv
forecast survey questions.jsonl --history polls.csv
backtest spread past_posts.jsonl --out scores
backtest messages past_tests.csv --out scores
backtest survey polls.csv --out scores
backtest cascades past_posts.csv --out scores
backtest network follows.csv --groups groups.csv --out scores
calibrate past_posts.csv --out priors.json
reproduce
modules list
modules info person_agent
modules scan --workspace .
modules new env flea_market
modules config flea_market person_agent=3 --out trial
modules validate trial/init_config.json
modules test flea_market
panel hypothesis.json --out community
mind run character.yml --ticks 20
mind explain character.yml --tick 7 --out why.html
mind check character.yml
mind debate --motion "Open the library on Sundays" --evidence use.md
mind schema
social events messages.jsonl
social check drafts.jsonl --preset safety-first
social answer stories.jsonl --preset belief-tracking
social observe messages.jsonl
social context --audience Ann --about "the launch"
social search "the launch" --audience Ann
social believes "the launch" Ann Bo
social status
social export --audience Ann
social erase Ann
social reset --yes
social bench --preset full
social bridge --preset safety-first
serve --port 8001
users list
users add ann --projects 20
users change ann --megabytes 10000
users token ann
users link ann
users remove ann
users hosts --allow models.example.org
users audit --last 50
mcp --root studies
doctor --model ollama:my-model
download models
completion bash
"""
_EXAMPLES = re.split(r"\n(?! )", _LINES.strip())


def examples_of(command: str) -> str:
    """A group has those of all its commands."""
    own = [line for line in _EXAMPLES if f"{line} ".startswith(f"{command} ")]
    shown = [f"  folkmoot {line}" for line in own]
    return "\n".join(["Example:" if len(own) == 1 else "Examples:", *shown]) if own else ""
