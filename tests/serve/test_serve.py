import json
import time
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from builder.serve.proofs import ProofWorker
from tests.browser import previewing
from tests.helpers import write

FILES = {"items.yaml": "{name: Rope, text: First, draft: true}", "characters.yaml": "name: Ila", "secret.txt": "x"}


def save(page, source, files):
    """The new words show before the reload, which would cut short whatever a test did next."""
    with page.expect_event("load"):
        write(source, files)


def test_a_save_reloads_and_an_error_shows_over_the_last_good_page(visit, folder):
    source = folder(FILES)
    with previewing(source, "--no-balance") as address:
        page = visit(f"{address}items/rope.html")
        save(page, source, {"items.yaml": "{name: Rope, text: Second}"})
        expect(page.locator(".entry")).to_contain_text("Second")
        save(page, source, {"items.yaml": "name: Rope\ntxet: Third"})
        expect(page.get_by_role("alert")).to_contain_text("items.yaml:2:1")
        expect(page.locator(".entry")).to_contain_text("Second")
        save(page, source, {"items.yaml": "name: Rope\ntext: Third"})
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


def test_it_serves_nothing_outside_the_build(served, folder):
    with served(folder(FILES)) as address:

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


def test_the_card_is_beside_its_entry_and_a_save_keeps_the_place_and_a_pdf(served, visit, folder):
    def rope(word):
        return {"items.yaml": json.dumps({"name": "Rope", "text": "\n\n".join([word] * 60)})}

    source = folder(rope("First"))
    with served(source) as address:
        page = visit(f"{address}items/rope.html")
        page.evaluate("scrollTo(0, 900)")
        expect(page.locator(".proof img")).to_be_in_viewport()
        assert page.locator(".proof").bounding_box()["x"] > page.locator(".entry").bounding_box()["x"] + 400
        save(page, source, rope("Second"))
        expect(page.locator(".entry")).to_contain_text("Second")
        assert page.evaluate("scrollY") == 900

        page.goto(f"{address}lists/items.html")
        with page.context.expect_event("response", lambda one: one.url.endswith(".pdf"), timeout=60_000) as pdf:
            page.get_by_role("link", name="Cards: Items").click()
            write(source, rope("Third"))
        assert pdf.value.ok
        expect(page.locator(".listing")).to_contain_text("Third")
        page.context.close()


def test_an_address_that_is_gone_leads_somewhere_useful(served, browser, folder):
    source = folder({"items.yaml": "name: Rope\ntxet: Long"})
    with served(source) as address, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{address}items/rope.html")
        expect(page.locator("h1")).to_have_text("Nothing to show yet")
        expect(page.get_by_role("alert")).not_to_contain_text("last good")
        for name in ("Rope", "Cord", "Twine"):
            save(page, source, {"items.yaml": f"name: {name}"})
            expect(page.locator("h1")).to_have_text(name)
        for path, title in {
            "items/rope.html": "Twine",
            "items/": "Items",
            "items/twine": "Twine",
            "items/x/y.html": "No such page",
        }.items():
            page.goto(address + path)
            expect(page.locator("h1")).to_have_text(title)
        page.locator(".menu").get_by_role("link", name="Items").click()
        expect(page.locator(".listing")).to_contain_text("Twine")


def test_stopping_during_a_proof_only_leaves_it_unmade():
    proofs = ProofWorker()
    with pytest.raises(ChildProcessError), proofs.lent() as worker:
        waiting = worker.submit(time.sleep, 30)
        proofs.close()
        waiting.result()
