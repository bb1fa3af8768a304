"""exactreg as a web page. The page asks, and Python answers: from a server, or within the browser.

`calls` has what the page may ask, and `static` the page itself. No statistics are in JavaScript.
"""
