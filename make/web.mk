# The tools that check perfd's page. Building and serving it need none of them.

NODE_MODULES := node_modules/.package-lock.json
NODE_PACKAGES = $(if $(shell command -v npm),,nodejs npm)

PACKAGES_test += chromium $(NODE_PACKAGES)
PACKAGES_lint += $(NODE_PACKAGES)

.PHONY: deps-web lint-web format-web

deps: $(if $(filter test lint,$(DEPS)),deps-web)

# Without them the page's tests are skipped, which is no reason to stop the others.
deps-web: deps-debian
	@$(MAKE) --no-print-directory --silent $(NODE_MODULES) || \
		echo "deps: going on without the tools that test the page" >&2

$(NODE_MODULES): package-lock.json
	@echo "deps: installing the tools that check the page into node_modules"
	npm ci --loglevel=error

lint-checks: $(if $(filter perfd perfd/web% tests tests/web%,$(LINT)),lint-web)
format: $(if $(wildcard $(NODE_MODULES)),format-web)

lint-web format-web: %-web: $(NODE_MODULES)
	npm run --silent $*
