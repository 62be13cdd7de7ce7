"""Card images and provisioning over SSH."""
