from http.client import HTTPConnection
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser import previewing
from tests.helpers import write

FILES = {"items.yaml": "{name: Rope, text: First, draft: true}", "characters.yaml": "name: Ila", "secret.txt": "x"}


def test_a_save_reloads_and_an_error_shows_over_the_last_good_page(visit, folder):
    source = folder(FILES)
    with previewing(source, "--no-balance") as address:
        page = visit(f"{address}items/rope.html")
        write(source, {"items.yaml": "{name: Rope, text: Second}"})
        expect(page.locator(".entry")).to_contain_text("Second")
        write(source, {"items.yaml": "name: Rope\ntxet: Third"})
        expect(page.get_by_role("alert")).to_contain_text("items.yaml:2:1")
        expect(page.locator(".entry")).to_contain_text("Second")
        write(source, {"items.yaml": "name: Rope\ntext: Third"})
        expect(page.get_by_role("alert")).to_be_hidden()
        for path, width in (("items/rope", 495), ("characters/ila", 1489)):
            page.goto(f"{address}{path}.html", timeout=60_000)
            expect(page.locator(".proof img")).to_have_js_property("naturalWidth", width)
        page.close()


def test_the_rating_follows_the_page(visit, folder):
    with previewing(folder({"encounters.yaml": "{name: Wall, goals: {Destroy: 1}}"})) as address:
        page = visit(f"{address}encounters/wall.html")
        expect(page.locator(".rating")).to_have_text("Trivial", timeout=120_000)
        page.close()


def test_it_serves_nothing_outside_the_build(folder):
    with previewing(folder(FILES), "--no-balance") as address:

        def status(path, **headers):
            connection = HTTPConnection(urlsplit(address).netloc)
            connection.request("GET", path, headers=headers)
            return connection.getresponse().status

        assert [status(path) for path in ("/", "/assets/game.css", "/downloads/cards/items.pdf")] == [200] * 3
        assert {
            status(path)
            for path in ("/secret.txt", "/game/secret.txt", "/game/../game.yaml", "/assets/%2e%2e/main.html")
        } == {404}
        assert status("/", Host="elsewhere.example") == 403
