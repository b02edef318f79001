"""Saturn, designed by Michael Sohre (THETA, 1997)."""
