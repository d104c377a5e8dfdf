"""The address of the entry point, which the scripts of installed copies import. The code is in `cidx.app.cli`."""
