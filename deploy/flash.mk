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
ANY_VERSION := psutil segno tqdm waitress gpiozero hypothesis mypy onnxruntime playwright pytest \
	scikit-fuzzy scikit-image
# The last four are the lowest that pyproject.toml allows.
OLDEST := numpy==1.23.2 tflite-runtime==2.14.0 opencv-python-headless==4.5.4.60 flask==2.2.2 werkzeug==2.2.2 \
	av==14.0.0 pillow==11.3.0 pillow-heif==1.0.0 pydantic==2.7.0
NEWEST := 'numpy>=2' ai-edge-litert opencv-python-headless flask av pillow pillow-heif pydantic

# $(call test_with,PYTHON_VERSION,LIBRARIES). Harf goes in without its dependencies, which would bring LiteRT.
define test_with
$(BIN)/uv venv --quiet --clear --no-project --python=$(1) build/$@
$(BIN)/uv pip install --quiet --python=build/$@ $(ANY_VERSION) $(2)
$(BIN)/uv pip install --quiet --python=build/$@ --no-deps --editable .
build/$@/bin/pytest tests $(HOST_TESTS:%=--ignore=tests/%) $(ARGS)
endef

test-oldest: .venv/deploy ## run the device's tests on Python 3.10, numpy 1 and the oldest libraries
	$(call test_with,3.10,$(OLDEST))

test-newest: .venv/deploy ## run the device's tests on Python 3.14, numpy 2 and the newest libraries
	$(call test_with,3.14,$(NEWEST))

.venv/deploy: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[deploy]'
	@touch $@
