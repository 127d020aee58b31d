"""Files of any usual format, read into citable passages."""

from folkmoot.evidence.reading.documents import read_document, read_documents

__all__ = ["read_document", "read_documents"]
