import pytest


@pytest.fixture
def ada(world):
    return world.user("Ada", admin=True)


@pytest.fixture
def desk(world, ada):
    return world.browser(ada)
