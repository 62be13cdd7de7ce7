.PHONY: model

DEFAULT_BUNDLE := edge/harf/models/default.harf
CALIBRATION = $(HARF_DATA)/photos/*.jpg $(HARF_DATA)/clips/word-signs/asl-*.mp4
# The photos come first because the drawn hand takes its poses from the first source.
TRAINING := photos arsl2018.zip landmarks/aasl-confident.csv landmarks/aasl-all.csv landmarks/arsl21l.csv

# The hand networks go in first, since training must see the landmarks that they produce.
model: .venv/everything ## rebuild the default bundle from the training data in HARF_DATA
	@test -d $(HARF_DATA)/photos || { echo "There is no data in $(HARF_DATA); set HARF_DATA." >&2; exit 1; }
	@$(BIN)/python -m harf_convert.hands $(CALIBRATION) --into $(DEFAULT_BUNDLE)
	$(BIN)/harf train $(addprefix $(HARF_DATA)/,$(TRAINING)) --split none --out build/model --overwrite \
		--credit "ArSL2018: Latif and others 2019, doi 10.17632/y7pckrw6z2.1, CC BY 4.0" \
		--credit "AASL: Al-Barham and others 2023, arXiv 2301.11932, CC BY-SA 4.0" \
		--credit "ArSL21L: Batnasan and others 2022, CC BY 4.0" \
		--credit "Calibration video: Intel sample videos, CC BY 4.0"
	$(BIN)/harf convert build/model --out $(DEFAULT_BUNDLE)
