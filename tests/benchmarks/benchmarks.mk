.PHONY: bench timings

ifeq ($(origin HOST),command line)
bench: bench-host
else
bench: .venv/everything build/peer/ready ## time Harf against MediaPipe (ARGS picks rows; HOST times a board)
	$(BIN)/python -m tests.benchmarks $(ARGS)
endif

timings: .venv/everything ## time every command and page on a small and a large input
	$(BIN)/python -m tests.benchmarks --timings $(ARGS)

# The peer pins libraries of its own, and has wheels only up to Python 3.12.
PEER_PYTHON ?= $(PYTHON)
build/peer/ready:
	$(PEER_PYTHON) -m venv build/peer
	build/peer/bin/python -m pip install --quiet mediapipe==0.10.21
	@touch $@
