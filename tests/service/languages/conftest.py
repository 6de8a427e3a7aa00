import pytest

from tests.service.languages.pseudo import speak_pseudo


@pytest.fixture
def pseudo(app):
    speak_pseudo(app)
