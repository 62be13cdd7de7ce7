.PHONY: bench timings evaluate networks classroom classroom-figures advice-figures term-figures soak papers

ifeq ($(origin HOST),command line)
bench: bench-host
else
bench: .venv/everything build/peer/ready ## time Harf against MediaPipe (ARGS picks rows; HOST times a board)
	$(BIN)/python -m benchmarks.speed $(ARGS)
endif

timings: .venv/everything ## time every command and page on a small and a large input
	$(BIN)/python -m benchmarks.speed --timings $(ARGS)

evaluate: .venv/everything build/peer/ready ## print the accuracy table, beside the peer (ARGS picks parts)
	$(BIN)/python -m benchmarks.accuracy $(ARGS)

classroom: .venv/everything build/peer/ready ## read real clips in classroom scenes, beside the peer (ARGS picks parts)
	$(BIN)/python -m benchmarks.classroom $(ARGS)

advice-figures: .venv/everything ## measure the advice about the picture, and the camera check (ARGS picks parts)
	$(BIN)/python -m benchmarks.advice $(ARGS)

classroom-figures: .venv/everything ## measure the drills' judging and taught signs on the real data (ARGS picks parts)
	$(BIN)/python -m benchmarks.drills $(ARGS)

term-figures: .venv/everything ## time the teacher's screens after a simulated year, and ten times that (ARGS=year)
	$(BIN)/python -m benchmarks.term $(ARGS)

networks: .venv/everything ## compare the hand networks of the bundles in ARGS, in edited light and skin
	$(BIN)/python -m benchmarks.networks $(ARGS)

soak: .venv/everything ## replay an 8-hour day through the kiosk and check that nothing grows
	$(BIN)/python -m benchmarks.soak $(ARGS)

papers: .venv/everything ## train the published systems and rewrite the table in docs/papers.md (resumes)
	$(BIN)/python -m benchmarks.papers $(HARF_DATA) $(ARGS)

# The peer pins libraries of its own, and has wheels only up to Python 3.12.
PEER_PYTHON ?= >=3.9,<3.13
build/peer/ready: | .venv/deploy
	$(BIN)/uv venv --quiet --clear --no-project --seed --python='$(PEER_PYTHON)' build/peer
	build/peer/bin/python -m pip install --quiet mediapipe==0.10.21
	@touch $@
