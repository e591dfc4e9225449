"""Showing soaktop our files in the place of the machine's."""
import os

import pytest

needs_mounts = pytest.mark.skipif(os.system("unshare -m true 2>/dev/null") != 0, reason="needs a mount namespace")


def mounted(ours, over):
    """What to put before a command, so that it alone sees our file in the place of the machine's."""
    return ["unshare", "-m", "sh", "-c", f'mount --bind {ours} {over} && exec "$@"', "sh"]
