"""How tests are shared out between workers."""

from xdist.scheduler import LoadFileScheduling


class Schedule(LoadFileScheduling):
    """A file goes to one worker, which starts its servers once.

    Browser tests are long and share nothing, so they go one by one.
    """

    def _split_scope(self, nodeid: str) -> str:
        return nodeid if nodeid.startswith("tests/browser/") else super()._split_scope(nodeid)
