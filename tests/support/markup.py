"""The guide's HTML markup, for pages written in our own words."""

from html import escape

ICON = "data:image/png;base64,AAAA"


def permalink(anchor):
    return f'<a class="headerlink" href="#{anchor}" title="Permalink to this heading"></a>'


def mono(text):
    return f'<span class="monospaced">{escape(text)}</span>'


def para(html):
    return f'<div class="paragraph"><p>{html}</p></div>\n'


def code(text):
    pre = f"<pre>{escape(text)}</pre>"
    return f'<div class="listingblock"><div class="content monospaced">{pre}</div></div>\n'


def admonition(kind, html):
    icon = f'<td class="icon"><img alt="{kind}" src="{ICON}"></td>'
    row = f'<tr>{icon}<td class="content">{html}</td></tr>'
    return f'<div class="admonitionblock"><table>{row}</table></div>\n'


def footnote(html, name=""):
    anchor = f' id="_footnote_{name}"' if name else ""
    return f'<span class="footnote"{anchor}><br>[{html}]<br></span>'


def footnote_again(name):
    return f'<span class="footnoteref"><br><a href="#_footnote_{name}">[{name}]</a><br></span>'


def items(*entries, tag="ul"):
    listed = "".join(f"<li>{entry}</li>\n" for entry in entries)
    return f'<div class="{tag}ist"><{tag}>\n{listed}</{tag}></div>\n'


def table(head, *rows, caption=""):
    title = f'<caption class="title">{caption}</caption>' if caption else ""
    header = "".join(f"<th>{cell}</th>" for cell in head)
    body = "".join(
        "<tr>" + "".join(f'<td><p class="tableblock">{cell}</p></td>' for cell in row) + "</tr>"
        for row in rows
    )
    thead = f"<thead><tr>{header}</tr></thead>" if head else ""
    return f'<table class="tableblock">{title}{thead}<tbody>{body}</tbody></table>\n'


def definitions(*entries):
    return f'<div class="dlist"><dl>\n{"".join(entries)}</dl></div>\n'


def entry(name, kind, description, *more, default="", joint=None):
    """An option (`--name`), a positional (`<name>`) or a configuration key."""
    joint = joint or (" " if name.startswith("--") else ": ")
    fallback = f" (<em>default =</em> {mono(default)})" if default else ""
    term = f'<dt class="hdlist1">\n{mono(name)}{joint}{mono(kind)}{fallback}\n</dt>'
    return f"{term}\n<dd><p>\n{description}\n</p>{''.join(more)}</dd>\n"


def sub_key(name, kind, description):
    return entry(name, kind, description, joint="=")


def synopsis(name, arguments="", anchored=True):
    anchor = "cli_" + name.replace(" ", "_")
    attribute, link = (f' id="{anchor}"', permalink(anchor)) if anchored else ("", "")
    words = f"<strong>{name}</strong> {mono(arguments) if arguments else ''} {link}"
    return f'<div class="paragraph"{attribute}><p>{words}</p></div>\n'


def section(level, anchor, title, *body):
    tag = f"h{level + 1}"
    heading = f'<{tag} id="{anchor}">\n{title}\n {permalink(anchor)}\n</{tag}>\n'
    inner = "".join(body)
    inner = f'<div class="sectionbody">\n{inner}</div>' if level == 1 else inner
    return f'<div class="sect{level}">\n{heading}{inner}</div>\n'


def page(*chapters, version="9.1.3", title="Proxmox VE Administration Guide"):
    return f"""<!DOCTYPE html>
<html lang="en"><head>
<meta http-equiv="Content-Type" content="text/html; charset=UTF-8">
<title>{title}</title><style>p {{ color: red }}</style><script>var unused;</script>
</head><body class="book">
<div id="header"><h1>{title}</h1><span id="revnumber">version {version},</span>
<div id="toc"><div id="toctitle">Contents</div></div></div>
<div id="content"><a href="#" class="to-top">up</a>
{"".join(chapters)}</div>
<div id="footnotes"><hr></div>
<div id="footer"><div id="footer-text">Version {version}<br>Last updated today</div></div>
</body></html>
""".encode()
