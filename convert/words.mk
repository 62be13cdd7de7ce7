.PHONY: word-pictures word-figures

EMOJI_VERSION := 1.2.6
EMOJI_SHA256 := 7d064769dee690815f823bc5bcc511d957198caf9f5edd8dd9c1aa48a6aeb175

word-pictures: .venv/device ## repack the pictures that the table of words names (needs npm)
	mkdir -p build
	npm pack --silent --pack-destination build @iconify-json/fluent-emoji-flat@$(EMOJI_VERSION)
	$(BIN)/python -m harf_convert.word_pictures build/iconify-json-fluent-emoji-flat-$(EMOJI_VERSION).tgz \
		--sha256 $(EMOJI_SHA256)

word-figures: .venv/device ## count the picture words, and measure what gives the reading drill's answers away
	$(BIN)/python -m benchmarks.words
