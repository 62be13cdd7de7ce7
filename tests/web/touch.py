"""Both pages take a quick second tap in one place for half of a double one."""

_A_SECOND_PASSES = """() => {
    if (window.skippedMilliseconds === undefined) {
        const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
        Object.defineProperty(Event.prototype, "timeStamp", {
            get() { return get.call(this) + window.skippedMilliseconds; },
        });
        // The browser counts quick taps too. A key's click is 0.
        const clicks = Object.getOwnPropertyDescriptor(UIEvent.prototype, "detail").get;
        Object.defineProperty(UIEvent.prototype, "detail", {
            get() { return Math.min(clicks.call(this), 1); },
        });
    }
    window.skippedMilliseconds = (window.skippedMilliseconds ?? 0) + 1000;
}"""


def tap(page, selector, **options):
    """To the page it comes a second or more after the last, however fast the machine is."""
    page.evaluate(_A_SECOND_PASSES)
    page.tap(selector, **options)
