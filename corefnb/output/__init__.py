"""A result, and what is made of it: names, resolved text and explanations."""
