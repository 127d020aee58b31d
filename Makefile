# The first that runs, of the versions which every dependency has wheels for.
PYTHON ?= $(shell for each in python3.11 python3.12 python3.13 python3.14; do \
	$$each -c '' 2>/dev/null && echo $$each && exit; done; echo python3)
VENV ?= .venv
BIN := $(VENV)/bin
PAGES := src/folkmoot/web/static/index.html
NODE_PACKAGES := frontend/node_modules/.package-lock.json
# The Node that .ci/install-node fetches comes first, if it is there.
export PATH := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/folkmoot-ci/node/bin:$(PATH)

.PHONY: demo test lint setup pages dist lock

demo: $(VENV)/runtime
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

$(PAGES): $(NODE_PACKAGES) $(wildcard frontend/*.*) $(shell find frontend/src) src/folkmoot/core/messages.json
	cd frontend && npm run build

$(NODE_PACKAGES): frontend/package-lock.json
	@command -v npm >/dev/null || { echo "Install Node.js 20.19 or later, with npm." >&2; exit 1; }
	cd frontend && npm ci --ignore-scripts --include=dev

# The sdist, and a wheel made from it. Both carry the pages.
dist: $(VENV)/installed
	FOLKMOOT_REQUIRE_PAGES=1 $(BIN)/python -m build

# What a user needs, at the locked versions.
$(VENV)/runtime: requirements.lock pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --constraint requirements.lock --editable .
	touch $@

# With the extras and the development tools.
$(VENV)/installed: $(VENV)/runtime
	$(BIN)/python -m pip install --quiet --requirement requirements.lock
	touch $@

# Needs uv. Keeps the versions that are already pinned, unless given LOCK=--upgrade.
lock:
	uv pip compile pyproject.toml --extra dev --universal --python-version 3.11 \
		--no-header --no-annotate --quiet --output-file requirements.lock $(LOCK)
