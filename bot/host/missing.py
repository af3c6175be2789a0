"""What to do about a library that is missing. This file needs none."""

_EXTRAS = {"psycopg": "postgres", "simcord": "demo"}  # by the module that each installs


def how_to_install(error: ImportError) -> str:
    why = str(error)
    extra = next((extra for module, extra in _EXTRAS.items() if module in why), None)
    cause = f"That needs the {extra} extra" if extra else "A library is missing or too old"
    project = f'".[{extra}]"' if extra else "."
    return (
        f"{cause} ({why.partition('\n')[0]}). "
        f"In the project's folder, run: pip install -c constraints.txt {project}"
    )
