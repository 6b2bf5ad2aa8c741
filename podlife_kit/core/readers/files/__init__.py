"""From a path to the bytes of each file in it: folders, archives, encodings, and the limits on them."""
