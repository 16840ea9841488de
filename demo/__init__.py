"""A demonstration operator, to try the seamless wallet against. Start it with `make demo`.

It uses only the standard library, and knows the casino only by HTTP and its command line.
"""
