.PHONY: classroom-figures

classroom-figures: .venv/everything ## measure the drills' judging and taught signs on the real data
	$(BIN)/python -m tests.classroom.figures
