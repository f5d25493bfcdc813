from playwright.sync_api import expect

from builder import build_game
from tests.browser import hosting
from tests.helpers import write
from tests.player import eventually


def test_a_hosted_site_can_be_installed_and_then_works_offline(browser, site):
    with browser.new_context() as context:
        page = context.new_page()
        with hosting(site) as address:
            page.goto(f"{address}/about/downloads.html")
            expect(page.get_by_text("now kept on this device")).to_be_visible(timeout=30_000)
            found = context.new_cdp_session(page).send("Page.getInstallabilityErrors")["installabilityErrors"]
            assert [one["errorId"] for one in found if one["errorId"] != "in-incognito"] == []
        page.goto(f"{address}/")
        page.get_by_role("combobox").fill("恐怖")
        page.get_by_role("option").first.click()
        expect(page.locator("h1")).to_have_text("恐怖")
        page.goto(f"{address}/play/character.html?who=all")
        page.get_by_role("button", name="Play Ila").click()
        expect(page.locator(".live-flower")).to_contain_text("Épée")
        assert page.evaluate("document.fonts.load('1em Alegreya').then((faces) => faces[0].status)") == "loaded"


def test_the_offline_copy_follows_a_new_edition(browser, built):
    files = {"items.yaml": "[{name: Rope, text: First}, {name: Trap, audience: gm}]"}
    out = built(files, "site")
    with browser.new_context() as context:
        page = context.new_page()
        with hosting(out / "site") as address:
            page.goto(f"{address}/items/rope.html")
            page.locator(".works-offline").wait_for()
            old = page.evaluate("caches.keys()")
            write(out.parent, {"items.yaml": files["items.yaml"].replace("First", "Second")})
            assert build_game(out.parent, out, only=["site"], edition="players", balance=False).ok
            page.reload()
            expect(page.locator(".entry")).to_contain_text("Second")
            page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => null)")
            eventually(lambda: old[0] not in page.evaluate("caches.keys()"), "the old copy stays")
        assert page.evaluate("caches.match('trap.html').then(Boolean)") is False
        page.reload()
        expect(page.locator(".entry")).to_contain_text("Second")
