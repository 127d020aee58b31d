PYTHON ?= $(shell command -v python3.11 || command -v python3)
VENV ?= .venv
BIN := $(VENV)/bin
PAGES := src/folkmoot/web/static/index.html
NODE_PACKAGES := frontend/node_modules/.package-lock.json
# The Node that .ci/install-node fetches comes first, if it is there.
export PATH := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/folkmoot-ci/node/bin:$(PATH)

.PHONY: demo test lint setup pages dist lock

demo: $(VENV)/installed
	$(BIN)/folkmoot run examples/car_free_centre/article.md --out out/demo --replace \
		--ask "How will people react to the ban on private cars in the old town?"

# Tests start hundreds of processes, which PYTHONDONTWRITEBYTECODE would each make compile anew.
test: setup
	$(BIN)/python -m compileall -q src/folkmoot
	$(BIN)/pytest --numprocesses 2 --dist loadfile --no-loadscope-reorder

lint: $(VENV)/installed pages
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict src
	$(BIN)/lint-imports
	cd frontend && npm run check

setup: $(VENV)/installed
	@$(MAKE) --silent pages || echo "The workbench's pages were not built. All else works." >&2

pages: $(PAGES)

$(PAGES): $(NODE_PACKAGES) $(wildcard frontend/*.*) $(shell find frontend/src)
	cd frontend && npm run build

$(NODE_PACKAGES): frontend/package-lock.json
	@command -v npm >/dev/null || { echo "Install Node.js 20.19 or later, with npm." >&2; exit 1; }
	cd frontend && npm ci --ignore-scripts --include=dev

# The sdist, and a wheel made from it. Both carry the pages.
dist: $(VENV)/installed
	FOLKMOOT_REQUIRE_PAGES=1 $(BIN)/python -m build

$(VENV)/installed: requirements.lock pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	$(BIN)/python -m pip install --quiet --no-deps --editable .
	touch $@

# Needs uv. Keeps the versions that are already pinned, unless given LOCK=--upgrade.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock $(LOCK)
