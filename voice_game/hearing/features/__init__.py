"""Spectra and pitch, which several stages of hearing need."""
