def installed_version() -> str:
    from importlib import metadata  # slow to load, and seldom needed

    try:
        return metadata.version("harf-kiosk")
    except metadata.PackageNotFoundError:
        return "(not installed)"
