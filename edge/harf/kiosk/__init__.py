"""The running kiosk: the frame loop and what it publishes."""
