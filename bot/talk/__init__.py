"""What players and hosts say besides the play itself, in any Main Match. It is pure, like a game."""
