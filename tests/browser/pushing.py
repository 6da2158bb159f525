"""A phone that subscribes to the tests' own push service, and is handed its messages by DevTools.

Chromium's own `subscribe` would call its maker's service, so the page never reaches it.
"""

import json

from tests.support.push_service import encoded

# Like a browser's, the subscription outlasts the page. It comes from `makeSubscription`.
OWN_PUSH_SERVICE = """
const present = () => {
  const {json, key} = JSON.parse(localStorage.subscription ?? '{}');
  return json ? {
    toJSON: () => json,
    options: {applicationServerKey: new Uint8Array(key).buffer},
    unsubscribe: async () => localStorage.removeItem('subscription'),
  } : null;
};
PushManager.prototype.getSubscription = async () => present();
PushManager.prototype.subscribe = async ({applicationServerKey}) => {
  const key = [...applicationServerKey];
  localStorage.subscription = JSON.stringify({key, json: await makeSubscription(key)});
  return present();
};
"""
SET_HIDDEN = """hidden => {
  Object.defineProperty(document, 'hidden', {value: hidden, configurable: true});
  document.dispatchEvent(new Event('visibilitychange'));
}"""
SHOWN = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  return (await registration.getNotifications()).map(({title, body, dir}) => ({title, body, dir}));
}"""
# Chromium forgets a notification if the list is read between its storing and its showing. So a test
# waits for the worker, and reads the list only afterwards.
NOTE_SHOWN = """() => {
  const show = ServiceWorkerRegistration.prototype.showNotification.bind(registration);
  self.hasShown = false;
  registration.showNotification = async (...what) => { await show(...what); self.hasShown = true };
}"""
# Only a real tap may open a window, so this gives the address that the worker asks for.
TAP = """async () => {
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent('notificationclick', {notification});
  event.waitUntil = () => {};
  return new Promise((done) => { clients.openWindow = done; dispatchEvent(event) });
}"""


class Pushing:
    """Make it before the phone opens a page. With no service, the browser reaches none."""

    def __init__(self, phone, service=None):
        self.phone, self.service, self.browsers = phone, service, []
        phone.context.grant_permissions(["notifications"])
        phone.context.expose_function("makeSubscription", self._subscribe)
        phone.context.add_init_script(f"if (window.PushManager) {{ {OWN_PUSH_SERVICE} }}")

    def _subscribe(self, key):
        if self.service is None:
            raise ConnectionError("push service error")
        self.browsers.append(self.service.browser(encoded(bytes(key))))
        return self.browsers[-1].subscription

    def until(self, what, condition):
        for _ in range(1500):
            if result := condition():
                return result
            self.phone.page.wait_for_timeout(20)
        raise AssertionError(f"waited in vain for {what}")

    def turn_on(self, *taps):
        self.phone.tap(*taps, "tell", "tell.turn_on", "tell.done")

    def deliver(self, count):
        """Waits until the service has this many messages, and hands on the last."""
        messages, worker = self.browsers[-1].messages, self.worker
        self.until(f"message {count}", lambda: len(messages) >= count)
        assert len(messages) == count, messages
        self.until(
            "an active worker", lambda: worker.evaluate("serviceWorker.state") == "activated"
        )
        worker.evaluate(NOTE_SHOWN)
        devtools, found = self.phone.devtools(), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
        )
        devtools.send("ServiceWorker.enable")
        [registration] = self.until("the registration", lambda: found[:1])
        devtools.send(
            "ServiceWorker.deliverPushMessage",
            {
                "origin": registration["scopeURL"],
                "registrationId": registration["registrationId"],
                "data": json.dumps(messages[-1]),
            },
        )
        self.until("the notification", lambda: worker.evaluate("hasShown"))
        assert messages[-1]["title"] in [shown["title"] for shown in self.shown]
        return registration["scopeURL"]

    @property
    def worker(self):
        return self.phone.context.service_workers[-1]

    @property
    def shown(self):
        return self.phone.page.evaluate(SHOWN)

    def tap_notification(self):
        self.phone.page.goto(self.worker.evaluate(TAP))
