"""The roster, garnets, episodes and past matches. It imports no game."""
