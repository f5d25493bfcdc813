"""What PDF/X-1a asks of a file, besides its colours."""

from io import BytesIO
from typing import Any

import pikepdf
from fontTools.ttLib import TTFont
from pikepdf import Dictionary, Name

from builder.model.settings import Settings
from builder.outputs.press.printers import Printer

# For each standard: its PDF version, and its GTS_PDFXVersion.
VERSIONS = {"PDF/X-1a:2001": ("1.3", "PDF/X-1:2001"), "PDF/X-1a:2003": ("1.4", "PDF/X-1a:2003")}
# DriveThru's profile is too new a sort to be embedded in these standards, so it is named.
_CONDITION = "CGATS21_CRPC1"
# The standard wants dates, and the same game must give the same bytes.
_DATE = "D:20000101000000Z"


def labelled(pdf: pikepdf.Pdf, printer: Printer, settings: Settings) -> bytes:
    about = {"/Title": settings.title, "/Author": ", ".join(settings.authors), "/Creator": "Hexwright"}
    version = "1.4"
    if printer.standard:
        version, name = VERSIONS[printer.standard]
        about |= {"/GTS_PDFXVersion": name, "/GTS_PDFXConformance": printer.standard}
        about |= {"/CreationDate": _DATE, "/ModDate": _DATE}
        pdf.docinfo["/Trapped"] = Name("/False")
        intent = Dictionary(Type=Name.OutputIntent, S=Name.GTS_PDFX, RegistryName="http://www.color.org")
        intent.OutputConditionIdentifier = intent.OutputCondition = intent.Info = _CONDITION
        pdf.Root.OutputIntents = pikepdf.Array([intent])
    for key, value in about.items():
        pdf.docinfo[key] = value
    out = BytesIO()
    pdf.save(out, deterministic_id=True, force_version=version, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    return out.getvalue()


def older_font(font: Any) -> Any:
    """PDF took whole OpenType files only from version 1.6. Before that, it takes their outlines alone."""
    for inner in font.get("/DescendantFonts", ()):
        file = inner.FontDescriptor.get("/FontFile3")
        if file is not None and file.Subtype == Name.OpenType:
            with TTFont(BytesIO(file.read_bytes())) as opened:
                if "CFF " in opened:
                    file.write(opened.reader["CFF "])
                    file.Subtype = Name.CIDFontType0C
    return font
