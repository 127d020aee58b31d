from tests.chat.conftest import server

__all__ = ["server"]
