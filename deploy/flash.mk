.PHONY: flash bench-host rehearse test-oldest test-newest

# Only what is typed after `make` counts: shells export names such as HOST and NAME of their own accord.
typed = $(foreach name,$(filter-out PYTHON HARF_%,$(.VARIABLES)),$(if $(filter command line,$(origin $(name))),$(name)))
SETTINGS = $(foreach name,$(typed),'$(name)=$(subst ','\'',$(value $(name)))')

flash: .venv/deploy ## set up a kiosk: DEVICE=/dev/sdX, OUT=file.img or HOST=user@name
	@$(BIN)/python -B -m harf_deploy flash $(SETTINGS)

bench-host: .venv/deploy
	@$(BIN)/python -B -m harf_deploy bench $(SETTINGS)

rehearse: .venv/deploy ## flash an arm64 image, boot it under emulation and cut its power (root; slow)
	$(BIN)/python -B -m harf_deploy.rehearsal

HOST_TESTS := training convert deploy install benchmarks
DEVICE_TESTS = tests $(HOST_TESTS:%=--ignore=tests/%) $(ARGS)
IN_ITS_OWN_VENV := PYTHONPATH=$(CURDIR)/edge:$(CURDIR)/host_training $(BIN)/uv run --quiet --no-project --isolated \
	$(addprefix --with=,av pillow pillow-heif psutil pydantic segno tqdm waitress gpiozero hypothesis onnxruntime playwright pytest) \
	$(addprefix --with=,scikit-fuzzy scikit-image)

test-oldest: .venv/deploy ## run the device's tests on Python 3.10, numpy 1 and tflite-runtime 2.14
	$(IN_ITS_OWN_VENV) --python=3.10 --with=numpy==1.23.2 --with=tflite-runtime==2.14.0 \
		--with=opencv-python-headless==4.5.4.60 --with=flask==2.2.2 --with=werkzeug==2.2.2 pytest $(DEVICE_TESTS)

test-newest: .venv/deploy ## run the device's tests on Python 3.13 and numpy 2
	$(IN_ITS_OWN_VENV) --python=3.13 --with='numpy>=2' --with=ai-edge-litert \
		--with=opencv-python-headless --with=flask pytest $(DEVICE_TESTS)

.venv/deploy: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[deploy]'
	@touch $@
