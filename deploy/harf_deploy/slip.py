"""The slip that goes to the teacher with each card."""

from html import escape

import segno
from segno.helpers import make_wifi

from harf.core.wording import wording
from harf.kiosk.address import DEFAULT_PORT
from harf_deploy.identity import Identity
from harf_deploy.wifi import HOTSPOT_ADDRESS

_PAGE = """<!doctype html>
<html lang="ar" dir="rtl"><meta charset="utf-8"><title>{name}</title>
<style>
  body {{ font: 14pt sans-serif; max-width: 17cm; margin: 1cm auto; }}
  td {{ padding: 3mm; border-top: 1px solid #999; }}
  code {{ font-size: 15pt; font-weight: bold; white-space: pre; }}
  figure {{ display: inline-block; text-align: center; }}
</style>
<h1>{title}</h1>
<table>{rows}</table>
{codes}
<p>{warning[ar]} <span lang="en" dir="ltr">{warning[en]}</span></p>
</html>
"""


def as_text(identity: Identity) -> str:
    return "\n".join(f"{english + ':':<20}{value}" for _, english, value in _rows(identity))


def as_page(identity: Identity) -> str:
    rows = "".join(
        f'<tr><td>{arabic}<td dir="ltr"><code>{escape(value)}</code><td lang="en" dir="ltr">{english}'
        for arabic, english, value in _rows(identity)
    )
    codes = {}
    if (wifi := identity.wifi) and wifi.is_hotspot:
        codes[_in_both("join")] = make_wifi(wifi.name, wifi.password, "WPA")
    if wifi:
        codes[_in_both("open")] = segno.make_qr(_address(identity))
    figures = "".join(
        f"<figure>{code.svg_inline(scale=5)}<figcaption>{caption}</figcaption></figure>"
        for caption, code in codes.items()
    )
    warning = wording("slip", "keep_away")
    return _PAGE.format(name=identity.name, title=_in_both("harf"), rows=rows, codes=figures, warning=warning)


def _in_both(key: str) -> str:
    return "{ar} · {en}".format_map(wording("slip", key))


def _rows(identity: Identity) -> list[tuple[str, str, str]]:
    """Each value after its Arabic and its English name."""
    values = {"kiosk": identity.name}
    if wifi := identity.wifi:
        values["wifi"] = wifi.name
        if wifi.is_hotspot:
            values["wifi_password"] = wifi.password
    values["page" if wifi else "page_on_kiosk"] = _address(identity)
    values["password"] = identity.teacher_password
    names = {key: wording("slip", key) for key in values}
    return [(names[key]["ar"], names[key]["en"], value) for key, value in values.items()]


def _address(identity: Identity) -> str:
    if identity.wifi is None:
        return f"http://127.0.0.1:{DEFAULT_PORT}/teacher"
    host = HOTSPOT_ADDRESS if identity.wifi.is_hotspot else f"{identity.name}.local"
    return f"http://{host}:{DEFAULT_PORT}/teacher"
