"""From a hand or a picture to the probability of each sign."""
