"""The one style, and the figures that suit any experiment."""
