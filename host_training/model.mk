.PHONY: model hand-network training-data

DEFAULT_BUNDLE := edge/harf/models/default.harf
CALIBRATION = $(HARF_DATA)/photos/*.jpg $(HARF_DATA)/clips/word-signs/asl-*.mp4
# The photos come first because the drawn hand takes its poses from the first source.
TRAINING := photos arsl2018.zip landmarks/aasl-confident.csv landmarks/aasl-all.csv landmarks/arsl21l.csv

WEIGHTS := host_training/weights
# The students that go into the bundle. Google's networks fill the other places.
STUDENTS ?= --palm $(WEIGHTS)/palm.npz --tracker $(WEIGHTS)/landmarks.npz
NETWORK ?= landmarks
SHAPE_landmarks := landmarks-128
SHAPE_palm := palm-96
SHAPE ?= $(SHAPE_$(NETWORK))
# glibc would hand each step's tensors back to the kernel, and fault them in again.
KEEP_MEMORY := MALLOC_MMAP_THRESHOLD_=1000000000 MALLOC_TRIM_THRESHOLD_=4000000000 MALLOC_ARENA_MAX=1
DISTIL := $(KEEP_MEMORY) $(BIN)/python -m harf_training.distillation
WORK := build/distillation

# The hand networks are converted first, since training must see the landmarks that they produce.
model: .venv/everything training-data $(filter %.npz,$(STUDENTS)) ## rebuild the default bundle from the training data in HARF_DATA
	@rm -f build/hands.harf
	@$(BIN)/python -m harf_convert.hands $(CALIBRATION) --into build/hands.harf $(STUDENTS)
	$(BIN)/harf train $(addprefix $(HARF_DATA)/,$(TRAINING)) --split none --hands build/hands.harf \
		--out build/model --overwrite \
		--credit "ArSL2018: Latif and others 2019, doi 10.17632/y7pckrw6z2.1, CC BY 4.0" \
		--credit "AASL: Al-Barham and others 2023, arXiv 2301.11932, CC BY-SA 4.0" \
		--credit "ArSL21L: Batnasan and others 2022, CC BY 4.0" \
		--credit "Calibration video: Intel sample videos, CC BY 4.0"
	$(BIN)/harf convert build/model --out $(DEFAULT_BUNDLE)

hand-network: $(WORK)/pack.npz ## train NETWORK (landmarks or palm) further, or afresh if it has no weights (resumes)
	if test -f $(WEIGHTS)/$(NETWORK).npz; then cp $(WEIGHTS)/$(NETWORK).npz $(WORK); \
		else $(DISTIL) start $< $(SHAPE) --out $(WORK)/$(NETWORK).npz; fi
	$(DISTIL) train $< $(WORK)/$(NETWORK).npz --out $(WORK)/$(NETWORK) $(ARGS)
	cp $(WORK)/$(NETWORK)/$(NETWORK).npz $(WEIGHTS)/

$(WEIGHTS)/%.npz:
	$(MAKE) hand-network NETWORK=$*

$(WORK)/pack.npz: | .venv/everything training-data
	$(DISTIL) label $(HARF_DATA) --out $@

training-data:
	@test -d $(HARF_DATA)/photos || { echo "There is no data in $(HARF_DATA); set HARF_DATA." >&2; exit 1; }
