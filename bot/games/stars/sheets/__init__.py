"""Bid sheets and maps, as people save them."""
