"""The formats: who races whom next, and what the results add up to."""
