.PHONY: soak

soak: .venv/everything ## replay an 8-hour day through the kiosk and check that nothing grows
	$(BIN)/python -m tests.soak $(ARGS)
