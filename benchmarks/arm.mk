.PHONY: bench-arm

bench-arm: .venv/everything ## count ARM instructions under emulation, for a Pi 4 and a Pi 5 (ARGS picks rows)
	$(BIN)/python -m benchmarks.arm $(ARGS)
