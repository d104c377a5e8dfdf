"""The cache folder that the user or the platform names."""

import os


def preferred_cache_path() -> str:
    if named := os.environ.get("CIDX_CACHE_DIR"):
        return os.path.abspath(os.path.expanduser(named))
    import platformdirs

    return platformdirs.user_cache_dir("cidx", appauthor=False)
