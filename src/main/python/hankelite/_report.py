"""A report's page."""

from dataclasses import dataclass
from html import escape

from hankelite import _files
from hankelite._keywords import Location


@dataclass(frozen=True, repr=False)
class Report:
    """One HTML page, which needs no other file and no network. A notebook shows it inline."""

    html: str

    def save(self, path: Location) -> None:
        _files.replace(path, self.html.encode())

    def __repr__(self) -> str:
        return "<A Hankelite report. Open what save('report.html') writes in a browser.>"

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles and script apart from the notebook's.
        return (
            f'<iframe title="Hankelite report" sandbox="allow-scripts" srcdoc="{escape(self.html)}"'
            ' style="width:100%;height:720px;border:0;resize:vertical"></iframe>'
        )
