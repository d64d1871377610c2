import os
import tempfile

os.environ["LONEFIRE_DATA_DIR"] = tempfile.mkdtemp(prefix="lonefire-test-")
os.environ["LONEFIRE_SECRET_KEY"] = "only-for-tests"

from config.settings import *  # noqa: F403
