.PHONY: papers

papers: .venv/everything ## train the published systems and rewrite the table in docs/papers.md (resumes)
	$(BIN)/python -m host_training.papers $(HARF_DATA) $(ARGS)
