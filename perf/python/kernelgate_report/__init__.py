"""Tables, SVG pictures and an HTML page from run files. It needs no GPU."""
