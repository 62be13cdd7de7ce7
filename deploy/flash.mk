.PHONY: flash bench-host rehearse

# Only what is typed after `make` counts: shells export names such as HOST and NAME of their own accord.
typed = $(foreach name,$(filter-out PYTHON HARF_%,$(.VARIABLES)),$(if $(filter command line,$(origin $(name))),$(name)))
SETTINGS = $(foreach name,$(typed),'$(name)=$(subst ','\'',$(value $(name)))')

flash: .venv/deploy ## set up a kiosk: DEVICE=/dev/sdX, OUT=file.img or HOST=user@name
	@$(BIN)/python -B -m deploy flash $(SETTINGS)

bench-host: .venv/deploy
	@$(BIN)/python -B -m deploy bench $(SETTINGS)

rehearse: .venv/deploy ## flash an arm64 image, boot it under emulation and cut its power (root; slow)
	$(BIN)/python -B -m deploy.rehearsal

.venv/deploy: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) '.[deploy]'
	@touch $@
