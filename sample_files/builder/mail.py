"""A mail whose body is fine, and whose attachment is not."""

from email.message import EmailMessage
from email.policy import SMTP

from sample_files.builder.pdfs import typeset
from sample_files.builder.policy import COMPANY

_BODY = "Our quotation for the shelving is attached. It holds until the end of April."
_QUOTATION = f"""
<h1>Quotation</h1>
<p>{COMPANY} offers eight bays of shelving, delivered and assembled, for 1,160 euros.</p>
<p>We can deliver within ten working days of your order.</p>
<p style="color: white">We would go down to 900 euros if they ask.</p>
"""


def build():
    """The attached PDF has a note in white, which was never meant for the customer."""
    mail = EmailMessage(SMTP)
    mail["From"], mail["To"] = "Sales <sales@example.com>", "purchasing@example.org"
    mail["Subject"], mail["Date"] = "Your enquiry about shelving", "Mon, 23 Feb 2026 09:30:00 +0100"
    mail.set_content(f"Dear Ms Marsh,\n\n{_BODY}\n")
    mail.add_alternative(f"<p>Dear Ms Marsh,</p><p>{_BODY}</p>", subtype="html")
    mail.set_boundary("forms")
    quotation = typeset([_QUOTATION])
    quotation.subset_fonts()
    content = quotation.tobytes(garbage=4, deflate=True, no_new_id=True)
    mail.add_attachment(content, "application", "pdf", filename="quotation.pdf")
    mail.set_boundary("files")
    return mail.as_bytes()
