.PHONY: numbers number-figures

numbers: .venv/everything training-data ## rebuild the weights and poses of the numbers 1 to 9
	$(BIN)/python -m harf_training.numerals $(HARF_DATA)

number-figures: .venv/everything ## measure the reading of numbers (ARGS picks parts)
	$(BIN)/python -m benchmarks.numerals $(ARGS)
