"""Score a response against a key, as the reference scorer 8.01 does, but checking the input."""
