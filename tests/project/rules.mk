.PHONY: test-routes

$(BUILD)/results/project/routes.sh: tests/project/routes.sh $(PROGRAMS) always
	$(RUN_TESTS)

test-routes: $(BUILD)/results/project/routes.sh
	@sh tests/harness/summary.sh $<
