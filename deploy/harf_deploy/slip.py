"""The slip that goes to the teacher with each card."""

from html import escape

import segno
from segno.helpers import make_wifi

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
<h1>حرف · Harf</h1>
<table>{rows}</table>
{codes}
<p>احتفظ بهذه الورقة بعيدًا عن التلاميذ. <span lang="en" dir="ltr">Keep this slip away from pupils.</span></p>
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
        codes["اتصل بالشبكة · Join the Wi-Fi"] = make_wifi(wifi.name, wifi.password, "WPA")
    if wifi:
        codes["افتح صفحة المعلم · Open the page"] = segno.make_qr(_address(identity))
    figures = "".join(
        f"<figure>{code.svg_inline(scale=5)}<figcaption>{caption}</figcaption></figure>"
        for caption, code in codes.items()
    )
    return _PAGE.format(name=identity.name, rows=rows, codes=figures)


def _rows(identity: Identity) -> list[tuple[str, str, str]]:
    rows = [("اسم الجهاز", "Kiosk", identity.name)]
    if wifi := identity.wifi:
        rows.append(("شبكة الواي فاي", "Wi-Fi", wifi.name))
        if wifi.is_hotspot:
            rows.append(("كلمة مرور الشبكة", "Wi-Fi password", wifi.password))
    page = ("صفحة المعلم", "Teacher's page") if wifi else ("صفحة المعلم، على الجهاز", "On the kiosk")
    return [
        *rows,
        (*page, _address(identity)),
        ("كلمة مرور المعلم", "Teacher's password", identity.teacher_password),
    ]


def _address(identity: Identity) -> str:
    if identity.wifi is None:
        return f"http://127.0.0.1:{DEFAULT_PORT}/teacher"
    host = HOTSPOT_ADDRESS if identity.wifi.is_hotspot else f"{identity.name}.local"
    return f"http://{host}:{DEFAULT_PORT}/teacher"
