"""Cards, deals, the games and their solver. Pure."""
