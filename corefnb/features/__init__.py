"""From tokens to mentions: tags, phrases, and each system's features."""
