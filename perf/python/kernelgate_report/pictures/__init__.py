"""One module a picture. Only these import matplotlib. Each gives None without its data."""
