"""Google's palm and landmark networks, converted for the device."""
