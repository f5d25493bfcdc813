import pytest

from tests.compatibility.running import RELEASES, copy_game


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
def old_game(release, tmp_path):
    return copy_game(release, tmp_path)
