"""The modern resolvers, `refined` and `learned`. The papers' code imports nothing from here."""
