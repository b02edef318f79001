"""When Stars Align, designed by Zero."""
