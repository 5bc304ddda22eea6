"""Solitaire Race: a real-time multiplayer solitaire race server."""
