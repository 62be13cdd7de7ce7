.PHONY: flash bench-host rehearse test-oldest test-newest

# Only what is typed after `make` counts: shells export names such as HOST and NAME of their own accord.
typed = $(foreach name,$(filter-out PYTHON HARF_%,$(.VARIABLES)),$(if $(filter command line,$(origin $(name))),$(name)))
SETTINGS = $(foreach name,$(typed),'$(name)=$(subst ','\'',$(value $(name)))')

flash: .venv/deploy ## set up a kiosk: DEVICE=/dev/sdX, OUT=file.img or HOST=user@name (ROLLBACK=yes goes back)
	@$(BIN)/python -B -m harf flash $(SETTINGS)

bench-host: .venv/deploy
	@$(BIN)/python -B -m harf_deploy.bench $(SETTINGS)

rehearse: .venv/deploy ## flash an arm64 image, boot it under emulation and cut its power (root; slow)
	$(BIN)/python -B -m harf_deploy.rehearsal

HOST_TESTS := training convert deploy install benchmarks
DEVICE_TESTS = tests $(HOST_TESTS:%=--ignore=tests/%) $(ARGS)
IN_ITS_OWN_VENV := PYTHONPATH=$(CURDIR)/edge:$(CURDIR)/host_training $(BIN)/uv run --quiet --no-project --isolated \
	$(addprefix --with=,psutil segno tqdm waitress gpiozero hypothesis onnxruntime playwright pytest) \
	$(addprefix --with=,scikit-fuzzy scikit-image)
# The last four are the lowest that pyproject.toml allows.
OLDEST := numpy==1.23.2 tflite-runtime==2.14.0 opencv-python-headless==4.5.4.60 flask==2.2.2 werkzeug==2.2.2 \
	av==14.0.0 pillow==11.3.0 pillow-heif==1.0.0 pydantic==2.7.0
NEWEST := 'numpy>=2' ai-edge-litert opencv-python-headless flask av pillow pillow-heif pydantic

test-oldest: .venv/deploy ## run the device's tests on Python 3.10, numpy 1 and the oldest libraries
	$(IN_ITS_OWN_VENV) --python=3.10 $(addprefix --with=,$(OLDEST)) pytest $(DEVICE_TESTS)

test-newest: .venv/deploy ## run the device's tests on Python 3.13, numpy 2 and the newest libraries
	$(IN_ITS_OWN_VENV) --python=3.13 $(addprefix --with=,$(NEWEST)) pytest $(DEVICE_TESTS)

.venv/deploy: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[deploy]'
	@touch $@
