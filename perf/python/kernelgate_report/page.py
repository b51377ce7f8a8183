"""One HTML page that loads nothing and runs nothing."""

from base64 import b64encode
from html import escape

from .results import Results
from .sections import Section
from .tables import Table

STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff;
       max-width: 76rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin-bottom: .3rem }
h2 { font-size: 1.2rem; margin-top: 2.5rem; border-bottom: 1px solid #ddd }
nav a { color: #0072b2; margin-right: .8rem; white-space: nowrap }
img { max-width: 100% }
.scrolls { overflow-x: auto }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
caption { caption-side: bottom; text-align: left; color: #666; padding: .4rem .6rem }
th, td { padding: .2rem .6rem; text-align: left; vertical-align: top }
th { border-bottom: 1px solid #999; vertical-align: bottom }
tbody tr:nth-child(even) { background: #f5f7f9 }
.figure { text-align: right; width: 4rem }
td.figure { white-space: nowrap }
"""


def _table(table: Table) -> str:
    def row(tag: str, cells: list[str]) -> str:
        kinds = (' class="figure"' if table.is_figure(i) else "" for i in range(len(cells)))
        pairs = zip(kinds, map(escape, cells), strict=True)
        return "<tr>" + "".join(f"<{tag}{kind}>{text}</{tag}>" for kind, text in pairs) + "</tr>\n"

    return (
        f'<div class="scrolls"><table><caption>{escape(table.caption)}</caption>\n'
        f"<thead>{row('th', table.header)}</thead>\n"
        f"<tbody>{''.join(row('td', cells) for cells in table.rows)}</tbody></table></div>\n"
    )


def _section(number: int, section: Section) -> str:
    title = escape(section.title)
    html = f'<h2 id="part{number}">{title}</h2>\n'
    if section.svg:
        data = b64encode(section.svg.encode()).decode()
        html += f'<img alt="{title}" src="data:image/svg+xml;base64,{data}">\n'
    return html + (_table(section.table) if section.table else "")


def render(results: Results, sections: list[Section]) -> str:
    title = escape(f"kernelgate on {results.device}")
    shown = list(enumerate(section for section in sections if not section.lacking))
    links = " ".join(f'<a href="#part{i}">{escape(section.title)}</a>' for i, section in shown)
    remarks = [results.headline] if results.headline else []
    remarks += [f"History: {note}." for note in results.history.notes[:10]]
    if disturbed := sum(timing.disturbed for timing in results.timings.values()):
        remarks.append(f"Another program used the GPU during {disturbed} of the cases.")
    if results.untimed:
        remarks.append(
            f"Wrong or unsupported, so in no picture: {len(results.untimed)} of the cases."
        )
    left_out = "".join(
        f"<li>{escape(s.title)}. {escape(s.lacking)}</li>\n" for s in sections if s.lacking
    )
    return (
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{title}</title>\n<style>{STYLE}</style>\n<h1>{title}</h1>\n"
        + "".join(f"<p>{escape(remark)}</p>\n" for remark in remarks)
        + f"<nav>{links}</nav>\n"
        + "".join(_section(i, section) for i, section in shown)
        + (f"<h2>Left out</h2>\n<ul>\n{left_out}</ul>\n" if left_out else "")
        + "</html>\n"
    )
