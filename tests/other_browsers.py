"""Firefox and WebKit, through Selenium, for `./run browsers`. Playwright drives only builds of its own."""

import shutil
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select

from tests.player import Player


def _firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    for setting in ("network.captive-portal-service.enabled", "network.connectivity-service.enabled"):
        options.set_preference(setting, False)
    # Selenium would lift this, and with it the separate storage that users have for each page on disk.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def _webkit():
    return webdriver.WebKitGTK(
        webdriver.WebKitGTKOptions(), webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    )


@contextmanager
def launched(name):
    with {"firefox": _firefox, "webkit": _webkit}[name]() as driver:
        yield driver


class SeleniumPlayer(Player):
    def __init__(self, driver, site):
        self._driver, self.site, self._tab = driver, site, driver.current_window_handle

    @property
    def driver(self):
        if self._driver.current_window_handle != self._tab:
            self._driver.switch_to.window(self._tab)
        return self._driver

    def go(self, address):
        self.driver.get(address)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    element = run

    def click(self, element):
        # Clear of the header, and of the bar below.
        self.run("(node) => node.scrollIntoView({block: 'center'})", element)
        element.click()

    def fill(self, element, text):
        self.run("(node) => { node.scrollIntoView({block: 'center'}); node.focus(); node.select(); }", element)
        element.send_keys(text or Keys.BACKSPACE)

    def select(self, element, label):
        self.run("(node) => node.scrollIntoView({block: 'center'})", element)
        Select(element).select_by_visible_text(label)

    def upload(self, element, path):
        element.send_keys(str(path))

    def back(self):
        self.driver.back()

    def reload(self):
        self.driver.refresh()

    def new_tab(self):
        self.driver.switch_to.new_window("tab")
        return SeleniumPlayer(self._driver, self.site)
