"""The drawn hand: the demo's signer, the sign that a pupil copies, and test footage with exact timings."""
