"""Drive a headless Chromium through its DevTools pipe."""

import base64
import json
import os
import select
import subprocess

_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-features=BackForwardCache",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--remote-debugging-pipe",
]
_PATIENCE_SECONDS = 120


class Browser:
    def __init__(self, chromium, profile):
        flags = [*_FLAGS, f"--user-data-dir={profile}"] + ["--no-sandbox"] * (os.geteuid() == 0)
        # Chromium reads commands from descriptor 3 and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 >/dev/null 2>&1 </dev/null', "sh", chromium, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._unread, self._number, self._session, self._events = b"", 0, {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", **target, flatten=True)
        for domain in "Page", "Runtime", "Log":
            self.send(f"{domain}.enable")

    def close(self):
        self._process.communicate(timeout=_PATIENCE_SECONDS)  # it quits when the pipe closes

    def send(self, method, **params):
        self._number += 1
        message = {"id": self._number, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._number:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def _receive(self):
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], _PATIENCE_SECONDS)[0], "no answer"
            chunk = self._process.stdout.read(2**20)
            assert chunk, "Chromium quit"
            self._unread += chunk
        text, _, self._unread = self._unread.partition(b"\0")
        self._events.append(json.loads(text))
        return self._events[-1]

    def _seen(self, *methods):
        return [event for event in self._events if event.get("method") in methods]

    def open(self, path, width=1280, height=900, scheme="light"):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        feature = {"name": "prefers-color-scheme", "value": scheme}
        self.send("Emulation.setEmulatedMedia", features=[feature])
        self.send("Page.navigate", url="about:blank")  # or the page would keep its state
        self._events.clear()
        url = path if isinstance(path, str) else path.as_uri()
        loader = self.send("Page.navigate", url=url)["loaderId"]
        while not self._has_loaded(loader):
            self._receive()

    def back(self):
        """To an earlier page, loaded afresh."""
        history = self.send("Page.getNavigationHistory")
        self._events.clear()
        earlier = history["entries"][history["currentIndex"] - 1]
        self.send("Page.navigateToHistoryEntry", entryId=earlier["id"])
        self._wait_for_load()

    def follow(self, selector):
        """A link to another page. Nothing can be evaluated while the old one goes."""
        self._events.clear()
        self.activate(selector)
        self._wait_for_load()

    def _wait_for_load(self):
        while not self._seen("Page.loadEventFired"):
            self._receive()

    def _has_loaded(self, loader):
        events = self._seen("Page.frameNavigated", "Page.loadEventFired")
        frames = [event["params"].get("frame", {}).get("loaderId") for event in events]
        return loader in frames[:-1]

    def complaints(self):
        """Exceptions, dialogs and blocked requests since the page was opened."""
        return self._seen(
            "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening"
        )

    def value(self, expression):
        reply = self.send(
            "Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True
        )
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def texts(self, selector):
        return self.value(f"[...document.querySelectorAll({selector!r})].map(e => e.textContent)")

    def focus(self, selector):
        self.value(f"document.querySelector({selector!r}).focus()")

    def press_enter(self):
        event = {"key": "Enter", "windowsVirtualKeyCode": 13}
        self.send("Input.dispatchKeyEvent", type="keyDown", text="\r", **event)
        self.send("Input.dispatchKeyEvent", type="keyUp", **event)

    def press(self, *keys):
        for key in keys:
            typed = {"text": key} if len(key) == 1 else {}
            self.send("Input.dispatchKeyEvent", type="keyDown", key=key, **typed)
            self.send("Input.dispatchKeyEvent", type="keyUp", key=key)

    def activate(self, selector):
        """With the keyboard."""
        self.focus(selector)
        self.press_enter()

    def click(self, selector):
        self.value(f"document.querySelector({selector!r}).click()")

    def choose(self, selector, text):
        menu = f"document.querySelector({selector!r})"
        self.value(f"[...{menu}.options].find(each => each.text == {text!r}).selected = true")
        self.value(f"{menu}.dispatchEvent(new Event('change'))")

    def search(self, text):
        self.value("document.querySelector('#search').select()")
        self.focus("#search")
        self.send("Input.insertText", text=text)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))
