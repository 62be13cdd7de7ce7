"""Both pages take a quick second tap in one place for half of a double one."""

_A_SECOND_PASSES = """() => {
    const alter = (type, name, change) => {
        const { get } = Object.getOwnPropertyDescriptor(type.prototype, name);
        Object.defineProperty(type.prototype, name, { get() { return change(get.call(this)); } });
    };
    if (!window.pauses) {
        window.pauses = [];
        alter(Event, "timeStamp", (time) => time + 1000 * pauses.filter((pause) => pause <= time).length);
        alter(UIEvent, "detail", (clicks) => Math.min(clicks, 1)); // the browser counts quick taps too
    }
    pauses.push(performance.now());
}"""


def tap(page, selector, **options):
    """To the page it comes a second or more after the last, however fast the machine is."""
    page.evaluate(_A_SECOND_PASSES)
    page.tap(selector, **options)
