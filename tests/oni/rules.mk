# `make test-onisplit ONISPLIT='mono OniSplit.exe'` has OniSplit judge our files.

.PHONY: test-onisplit

test-onisplit: $(PROGRAMS) $(BUILD)/make-sample
	@test -n '$(ONISPLIT)' || { echo "usage: make test-onisplit ONISPLIT='mono /path/to/OniSplit.exe'" >&2; exit 2; }
	@ONISPLIT='$(ONISPLIT)' $(MAKE) $(BUILD)/results/oni/onisplit.sh
	@sh tests/harness/summary.sh $(BUILD)/results/oni/onisplit.sh
