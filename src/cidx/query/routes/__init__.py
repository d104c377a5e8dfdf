"""From a URL or a request line to the routes that answer it."""
