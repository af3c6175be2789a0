"""Play an installed demo in Chromium, in real time: `python -m tests.demo BIN [PICTURES]`.

BIN holds `gofish-bot`. With PICTURES, a folder, it saves what each stage looked like.
"""

import os
import re
import shutil
import signal
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

RANK = re.compile(r"^([2-9JQKA]|10)( ×\d)?$")
THINKING = 900  # milliseconds before each tap on a rank, as a quick player takes


def tap(page, label):
    page.get_by_role("button", name=label, exact=True).last.click()


def send(page, command):
    page.get_by_role("textbox", name="Message").fill(command)
    page.get_by_role("option", name=command).click()
    tap(page, "Send")


def play_to_the_end(page):
    """Tap each rank in turn on the newest hand. Every tap must play. Return the last message."""
    hand = page.get_by_role("article").last
    expect(hand).to_contain_text("Your turn")
    for turn in range(300):
        page.wait_for_timeout(THINKING)
        ranks, before = hand.get_by_role("button", name=RANK), hand.text_content()
        if not ranks.count():
            return hand
        with page.expect_response("**/api/action"):
            ranks.nth(turn % ranks.count()).click()
        expect(hand).not_to_have_text(before)
        expect(hand).not_to_contain_text("⚠️")
    raise AssertionError("the game did not end")


def visit(page, save):
    messages = page.get_by_role("article")
    expect(messages).to_have_count(1)
    expect(messages).to_contain_text("Players (1 of 10)")
    save("lobby")

    tap(page, "Deal")
    tap(page, "My hand")
    expect(play_to_the_end(page)).to_contain_text("🏆")
    save("result")
    tap(page, "Replay")
    expect(messages.last).to_contain_text("Replay, move 0")

    days = [datetime.now(UTC).date()]
    send(page, "/gofish daily")
    expect(messages.last).to_contain_text("The daily deal")
    days.append(datetime.now(UTC).date())
    expect(play_to_the_end(page)).to_contain_text("Streak: 1 day")
    expect(messages.last).to_contain_text(re.compile("|".join(map(str, days))))
    save("daily")

    send(page, "/gofish start")
    expect(messages.last).to_contain_text("Players (1 of 10)")
    for viewer, label in (("Bob", "Join"), ("Alice", "Deal")):
        page.get_by_label("Viewing as").select_option(label=viewer)
        page.wait_for_timeout(THINKING)
        with page.expect_response("**/api/action"):
            tap(page, label)
    expect(messages.last).to_contain_text("in 3 minutes")
    # Nobody touches the page, and after a minute the bot's timer speaks.
    expect(messages.last).to_contain_text("it is your turn", timeout=90_000)
    save("notice")


def check(scripts, pictures=None):
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        demo = subprocess.Popen(
            [scripts / "gofish-bot", "--demo"],
            cwd=folder,
            env=os.environ | {"BROWSER": "true"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        try:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(viewport={"width": 390, "height": 844})
            page.goto(re.search(r"http://\S+", demo.stdout.readline())[0])
            visit(page, lambda name: pictures and page.screenshot(path=pictures / f"{name}.png"))
        finally:
            demo.send_signal(signal.SIGINT)
            said = demo.communicate(timeout=30)[0]
    assert (demo.returncode, "Traceback" in said) == (0, False), said
    print("The demo plays a game and the daily deal by taps, and its timers run.")


if __name__ == "__main__":
    expect.set_options(timeout=20_000)
    check(*(Path(argument).resolve() for argument in sys.argv[1:]))
