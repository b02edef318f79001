import pytest

from tests.released.saved import RELEASES, restored


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture
async def saved(release, tmp_path, logged_errors):
    async with restored(tmp_path, release) as found:
        yield found
