"""Sockets and HTTP: decode, limit, dispatch, fan out."""
