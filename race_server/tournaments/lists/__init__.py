"""Reading the lists of entrants that organisers paste and save."""
