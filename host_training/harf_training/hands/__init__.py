"""The hands that a classifier learns from: found in pictures, varied, drawn and made up."""
